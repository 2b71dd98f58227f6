"""The script that every rule runs: `python -P launch.py STAGE --name value ...`.

It loads the package from beside itself. So a job runs the code that its digest was taken from, also in a conda
environment that holds only the libraries.
"""

import sys
from importlib import import_module, util
from pathlib import Path

if __name__ == "__main__":
    spec = util.spec_from_file_location("proseprint", Path(__file__).parents[1] / "__init__.py")
    assert spec and spec.loader
    sys.modules["proseprint"] = util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules["proseprint"])
    import_module("proseprint.startup").prepare_process()
    import_module("proseprint.pipeline.job").main(*sys.argv[1:])
