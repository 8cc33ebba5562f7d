import subprocess
import sys

import psutil
from processes import have_ended, wait_until

BUSY = """
from flockline.common.workers import worker_pool
with worker_pool(2) as pool:
    for _ in pool.map(bytes, [10**6] * 5000):
        print(flush=True)
"""


def test_workers_end_with_a_command_that_is_killed():
    with subprocess.Popen([sys.executable, "-c", BUSY], stdout=subprocess.PIPE) as command:
        command.stdout.readline()
        workers = psutil.Process(command.pid).children()
        command.kill()
    assert len(workers) >= 2
    wait_until(lambda: have_ended(workers), seconds=15)
