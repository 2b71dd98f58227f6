import numpy as np
import pytest
from scipy.sparse import csr_array

from proseprint.linear.gram import gram


@pytest.mark.parametrize("row_count", [1, 15, 16, 17, 70])
def test_the_gram_matrix_is_the_dense_product(row_count):
    rng = np.random.default_rng(row_count)
    dense = rng.normal(size=(row_count, 200)) * (rng.random((row_count, 200)) < rng.random(200) ** 4)
    np.testing.assert_allclose(gram(csr_array(dense.astype(np.float32))), dense @ dense.T, atol=1e-4)
