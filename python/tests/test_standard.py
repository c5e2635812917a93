"""A quick part of the campaign that runs the TOSA standard's own tests."""

import shutil

import pytest

from bench import standard


@pytest.mark.skipif(not shutil.which("tosa_verif_build_tests"), reason="needs tosa-tools")
def test_the_standard_takes_the_results(release, tmp_path):
    if release < 22:
        pytest.skip("the tests are in the TOSA of MLIR 22")
    ops = "avg_pool2d$|depthwise_conv2d|rescale|sigmoid|reduce_sum|pad|add_shape"
    tests = standard.generate(tmp_path, f"--filter={ops}", "--target-rank", "4")[::4]
    outcomes = dict(zip(tests, standard.run_tests(tests), strict=True))
    ran = {
        test.name: outcome for test, outcome in outcomes.items() if outcome[0] != standard.LEFT_OUT
    }
    assert len(ran) >= 15
    assert any("_dyn" in name for name in ran)
    assert ran == dict.fromkeys(ran, (standard.PASSED, ""))
