# /// script
# dependencies = ["libmultilabel>=0.8"]
# ///
"""Times LibMultiLabel's one-against-the-rest training on the matrices in a folder."""

import json
import resource
import sys
import time
from pathlib import Path

import numpy as np
from libmultilabel.linear import train_1vsrest
from scipy.sparse import csr_matrix, load_npz

folder, c = Path(sys.argv[1]), sys.argv[2]
x, y = load_npz(folder / "x.npz").astype(float), csr_matrix(np.load(folder / "y.npy").astype(float))
started = time.perf_counter()
model = train_1vsrest(y, x, options=f"-s 1 -c {c}", verbose=False)
print(json.dumps([time.perf_counter() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024]))
np.save(folder / "w.npy", np.asarray(model.weights))
