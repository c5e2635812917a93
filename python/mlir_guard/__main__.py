"""python -m mlir_guard"""

import sys

from mlir_guard._cli import main

sys.exit(main())
