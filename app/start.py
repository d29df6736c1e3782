"""Where the double-click app begins."""

import multiprocessing
import os
import sys

if __name__ == "__main__":
    if sys.platform == "linux":
        # The browser that shows a report must not load our libraries. Our own workers must.
        os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    multiprocessing.freeze_support()  # a worker starts here too, and goes no further

    from digitpad.cli.main import main

    sys.exit(main())
