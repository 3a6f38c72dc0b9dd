"""Checks Shoal's kernels in an AMD code object against what the planner assumes of them.

The input is what `llvm-readelf --notes` prints.
"""
import pathlib
import re
import sys

LAUNCH = pathlib.Path(__file__).parent.parent / "include/shoal/batch/gpu_launch.hpp"
RESERVED = max(map(int, re.findall(r"reserved_shared_bytes = (\d+);", LAUNCH.read_text())))
BLOCK_LIMIT = 64 * 1024
WITHOUT_DYNAMIC_MEMORY = r"run_itemsINS\w+?(Lanes|Block|Region)Kernel"


def problems_of(kernel):
    limit = BLOCK_LIMIT if re.search(WITHOUT_DYNAMIC_MEMORY, kernel["name"]) else RESERVED
    if int(kernel["group_segment_fixed_size"]) > limit:
        yield f"{kernel['group_segment_fixed_size']} bytes of static shared memory, over {limit}"
    if int(kernel["max_flat_workgroup_size"]) % int(kernel["wavefront_size"]) != 0:
        yield f"a block of {kernel['max_flat_workgroup_size']} threads, which leaves lanes idle"


def main():
    entries = re.split(r"^  - ", sys.stdin.read(), flags=re.MULTILINE)
    fields = [dict(re.findall(r"^    \.(\w+): +(\S+)$", text, re.MULTILINE)) for text in entries]
    kernels = [kernel for kernel in fields if "run_items" in kernel.get("name", "")]
    if not kernels:
        sys.exit("found none of Shoal's kernels")
    problems = [f"{kernel['name']}: {text}" for kernel in kernels for text in problems_of(kernel)]
    if problems:
        sys.exit("\n".join(problems))


main()
