"""The address space that Saxon needs. This loads under a limit at which Saxon itself does not."""

import mmap
import sys

_RESERVED_GIB = 32

NO_ADDRESS_SPACE = (
    f"Saxon cannot start: it reserves {_RESERVED_GIB} GiB of address space, though it uses little "
    "of it; lift the limit on virtual memory (ulimit -v), and use ulimit -d instead"
)


def has_address_space() -> bool:
    if sys.platform == "linux":
        try:
            mmap.mmap(-1, (_RESERVED_GIB << 30) + (64 << 20), mmap.MAP_PRIVATE, prot=0).close()
        except OSError:
            return False
    return True
