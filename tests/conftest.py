import numpy as np
import pytest
from program import VARIANTS, read_picture, require, run, write_picture


@pytest.fixture(params=VARIANTS)
def variant(request):
    require(request.param)
    return request.param


@pytest.fixture
def compute(variant, tmp_path):
    """Runs an operation on an array, with keywords as its flags."""

    def call(operation, picture, *switches, extension="npy", **flags):
        source = write_picture(tmp_path / "in.png", picture)
        output = tmp_path / f"out.{extension}"
        words = [word for name, value in flags.items() for word in (f"--{name}", value)]
        run(operation, source, "-o", output, "--variant", variant, *words, *switches)
        readers = {"npy": np.load, "png": read_picture, "csv": lambda path: path.read_text()}
        return readers[extension](output)

    return call
