"""Guard among other processes: pools, signals, pipes and full disks."""

import multiprocessing
import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
import pytest
from processes import count_living_members, wait_until

import mlir_guard

COMMAND = [sys.executable, "-m", "mlir_guard"]


@pytest.fixture(autouse=True)
def _work_in_a_folder(tmp_path, monkeypatch, sound):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    Path("sound.mlir").write_text(sound)
    Path("hangs.mlir").write_text('func.func @f() attributes {fault = "loop"} { return }')
    np.save("x.npy", np.int32([1, 2]))


@contextmanager
def hanging(*command):
    """Checks that nothing outlives it."""
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            wait_until(lambda: count_living_members(process.pid) >= 3)
            yield process
            wait_until(lambda: count_living_members(process.pid) == 0)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def test_a_function_goes_to_a_pool(sound):
    double = mlir_guard.compile(sound)["main"]
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        results = pool.map(double, [np.int32([1, 2]), np.int32([3, 4])])
    assert [result.tolist() for result in results] == [[2, 4], [6, 8]]


def test_killing_python_leaves_no_child(faulty_passes):
    call = f"optimize('hangs.mlir', 'faulty-walk', plugins={str(faulty_passes)!r})"
    with hanging(sys.executable, "-c", f"import mlir_guard; mlir_guard.{call}") as process:
        process.kill()
    assert not list(Path().glob("*guard*"))


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_while_linking_leaves_nothing(number, script, monkeypatch, tmp_path):
    Path("temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temporary"))
    monkeypatch.setenv("CC", str(script("cc", "mktemp; sleep 600 & touch started; wait")))
    with hanging(*COMMAND, "run", "sound.mlir", "x.npy") as process:
        wait_until(Path("started").exists)
        process.send_signal(number)
        assert process.wait(60) == (-number if number == signal.SIGKILL else 128 + number)
    assert not list(Path("temporary").iterdir())


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGTERM, signal.SIGKILL])
@pytest.mark.parametrize(
    "line", ["guard-wrap -- ./tool sound.mlir --cse", "guard-fuzz --tool=./tool --timeout=600"]
)
def test_a_signal_ends_all_that_a_foreign_tool_started(line, number, script, stock):
    helps = f'[ "$1" = --help-hidden ] && exec "{stock}" "$@"'
    script("tool", f"{helps}; sleep 600 & touch started; wait")
    program, *words = line.split()
    with hanging(stock.with_name(program), *words) as process:
        wait_until(Path("started").exists)
        process.send_signal(number)


def test_check_stops_on_an_interrupt(faulty_passes):
    options = [f"--plugin={faulty_passes}", "--pipeline=faulty-walk", "-o", "report"]
    with hanging(*COMMAND, "check", *options, "hangs.mlir") as process:
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (130, b"")
    assert sorted(path.name for path in Path().iterdir()) == ["hangs.mlir", "sound.mlir", "x.npy"]


@pytest.mark.parametrize("words", [["check", "sound.mlir"], ["run", "sound.mlir", "x.npy"]])
def test_output_that_cannot_be_written(words):
    def run(output):
        result = subprocess.run(
            [*COMMAND, *words], stdout=output, stderr=subprocess.PIPE, text=True, check=False
        )
        return result.returncode, result.stderr

    read_end, write_end = os.pipe()
    os.close(read_end)
    assert run(write_end) == (1, "")
    os.close(write_end)
    with Path("/dev/full").open("w") as full:
        message = "mlir-guard: error: cannot write the output: No space left on device\n"
        assert run(full) == (1, message)


@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ('"$@" check sound.mlir >&-', 1, "cannot write the output"),
        ('"$@" check sound.mlir 2>&-', 0, "1 file checked"),
        ('PYTHONIOENCODING=ascii "$@" check é.mlir', 1, "\\xe9.mlir"),
        ('cat x.npy | "$@" run sound.mlir /dev/stdin -o /dev/stdout | wc -c', 0, "136"),
    ],
)
def test_unusual_streams(line, status, said):
    words = ["sh", "-c", f"exec 2>&1; {line}", "sh", *COMMAND]
    result = subprocess.run(words, stdout=subprocess.PIPE, text=True, check=False)
    assert result.returncode == status
    assert said in result.stdout
    assert "Traceback" not in result.stdout
