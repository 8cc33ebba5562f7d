import pytest

from flockline.common.errors import InputError
from flockline.server.memory import cgroup_limits, machine_memory, size_memory

GB = 2**30


@pytest.mark.parametrize("machine", [1, 2, 4, 24, 512])
def test_the_server_grows_with_the_data_up_to_half_the_machine(machine):
    sizes = [size_memory(posts, machine * GB) for posts in (0, 10**4, 10**6, 10**7, 10**9)]
    totals = [size.heap_mb + size.page_cache_mb for size in sizes]
    assert totals == sorted(totals)
    assert totals[0] <= 1280 and totals[3] <= 5 * 1024 and totals[-1] <= machine * 1024 / 2


@pytest.mark.parametrize(
    ("membership", "files"),
    [
        ("0::/jobs/one", {"jobs/one/memory.max": "max", "jobs/memory.max": 4 * GB}),
        ("0::/", {"memory.max": 4 * GB}),
        ("5:cpu,cpuacct:/x\n4:memory:/docker/abc", {"memory/memory.limit_in_bytes": 4 * GB}),
    ],
)
def test_container_limits_are_found(tmp_path, membership, files):
    files = {f"sys/fs/cgroup/{name}": value for name, value in files.items()}
    for name, value in {**files, "proc/self/cgroup": membership}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{value}\n")
    assert cgroup_limits(tmp_path) == [4 * GB]


def test_a_setting_lowers_the_plan(monkeypatch):
    monkeypatch.setenv("FLOCKLINE_MEMORY", "0.5 GB")
    assert machine_memory() == GB // 2
    monkeypatch.setenv("FLOCKLINE_MEMORY", "lots")
    with pytest.raises(InputError, match="such as 4G"):
        machine_memory()
