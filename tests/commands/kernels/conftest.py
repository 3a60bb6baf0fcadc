import pytest
from cuda_files import run_source
from program import require


@pytest.fixture(params=["simulator", "gpu"])
def values_of(request, tmp_path):
    """The output of a kernel that must have neither an error nor a note."""
    if request.param == "gpu":
        require("cuda-global")

    def call(source, picture):
        outcome = run_source(tmp_path, source, picture, "--on", request.param)
        assert outcome.status == 0 and not outcome.findings("error", "note"), outcome.stderr
        return outcome.values

    return call
