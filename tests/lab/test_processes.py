import multiprocessing
import os
import subprocess
import sys
import time
from contextlib import closing

import pytest

from hexfront import BadInput
from hexfront.lab.parallel.processes import in_processes


def troubled(number):
    if number == 1:
        os._exit(9)
    if number == 2:
        raise ValueError("a fault in the work")
    if number == 9:
        raise BadInput("a fault in the input")
    return -number


def test_a_crash_costs_one_result_and_bad_input_ends_the_batch(capsys):
    assert dict(in_processes(troubled, range(5), 2)) == {0: 0, 1: None, 2: None, 3: -3, 4: -4}
    assert "a fault in the work" in capsys.readouterr().err
    with pytest.raises(BadInput, match="a fault in the input"):
        list(in_processes(troubled, [9], 2))


def test_stopping_ends_the_workers_without_waiting_for_their_work():
    before = set(multiprocessing.active_children())

    with closing(in_processes(time.sleep, [0, 3600, 3600, 3600], 2)) as results:
        assert next(results) == (0, None)

    assert set(multiprocessing.active_children()) <= before


def test_a_script_without_a_main_guard_is_told_so(tmp_path):
    (script := tmp_path / "script.py").write_text(
        "from hexfront.lab import Batch, simulate\nsimulate(Batch('winter-war', games=4), jobs=2)\n"
    )

    done = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True, check=False)

    assert done.returncode == 1
    assert "A script must simulate under if __name__" in done.stderr
