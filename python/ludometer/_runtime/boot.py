"""A worker's first code, read from its input. Any Python must parse it, if only to be refused."""

import sys

OLDEST_PYTHON = (3, 9)
RUNTIME = "ludometer._runtime"
PACKAGES = ("ludometer", RUNTIME, RUNTIME + ".export", RUNTIME + ".prelude")


class SourceImporter:
    """Imports the modules that the host sent, in place of any installed `ludometer`."""

    def __init__(self, sources):
        self.sources = sources
        self.library_path = list(sys.path)

    def find_spec(self, name, path=None, target=None):
        if name in self.sources or name in PACKAGES:
            return type(sys.__spec__)(name, self, is_package=name in PACKAGES)
        return None

    def create_module(self, spec):
        return None

    def get_source(self, name):
        return self.sources.get(name, "")

    def exec_module(self, module):
        name = module.__name__
        code = compile(self.get_source(name), "<" + name + ">", "exec")
        # A user's `random.py` must not stand in for the library's when we import late.
        users_path, sys.path = sys.path, list(self.library_path)
        try:
            exec(code, module.__dict__)
        finally:
            sys.path = users_path


def main():
    sys.path[:] = [folder for folder in sys.path if folder]
    import json
    import os
    import signal

    # A scheduler signals every process of a job, and what follows is for the host to decide.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    line = getattr(sys.stdin, "buffer", sys.stdin).readline()
    if sys.version_info < OLDEST_PYTHON:
        version = ".".join(str(part) for part in sys.version_info[:3])
        sys.stdout.write(json.dumps({"too_old": version}) + "\n")
    elif line:
        greeting = json.loads(line)
        sys.meta_path.insert(0, SourceImporter(greeting["modules"]))
        # The worker takes over standard error.
        log = os.dup(2)
        try:
            from ludometer._runtime.worker import serve

            serve(greeting["seconds"], greeting["mebibytes"])
        except Exception as error:
            os.write(log, ("\n" + type(error).__name__ + ": " + str(error)).encode())
            os._exit(1)


if __name__ == "__main__":
    main()
