"""The folders and baselines that a release stored still open, and give the same games."""

from pathlib import Path

import pytest

from released import observe, records


@pytest.mark.parametrize(("release", "rows"), records.scenarios("folders"))
def test_stored_files_give_the_released_answers(release, rows):
    records.assert_answers_as_released(release, rows)


@pytest.mark.parametrize("release", records.RELEASES, ids=lambda release: release.name)
@pytest.mark.parametrize(
    "line", ["report shard-1", "merge shard-1 shard-2 --out merged", "check passing.toml"]
)
def test_damage_is_status_3(release, line):
    records.copy_stored(release)
    for file in [Path("passing.baseline"), *Path("shard-1").glob("games/*.parquet")]:
        file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])
    assert observe.program(*line.split()).returncode == 3
