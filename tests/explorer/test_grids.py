import zlib

import numpy as np
import pytest

from analytics.shared.cases import pack_grid, unpack_grid

SHAPE = (2, 3, 1)


@pytest.mark.parametrize("size", [0, *(2**bits + n for bits in (7, 15, 31) for n in (-1, 0, 1))])
@pytest.mark.parametrize("sign", [1, -1])
def test_a_grid_comes_back_as_it_was_and_can_be_added_to(size, sign):
    grid = np.ones(SHAPE, np.int64)
    grid[1, 2, 0] = sign * size
    unpacked = unpack_grid(SHAPE, pack_grid(grid))
    assert np.array_equal(unpacked + unpacked, 2 * grid)


def test_a_grid_that_is_wider_than_it_need_be_is_read():
    grid = np.arange(6, dtype="<i8").reshape(SHAPE)
    assert np.array_equal(unpack_grid(SHAPE, zlib.compress(grid.tobytes())), grid)
