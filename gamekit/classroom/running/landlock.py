"""Confine this process on Linux, then run a module: `python landlock.py RIGHTS MODULE`.

Landlock guards the content of files. A seccomp filter guards what Landlock leaves open: sockets of every
kind, and the owner, mode and times of files. Neither can be undone, and child processes inherit both.
It runs as a script and imports only Python's own library, so no thread has started before it.
"""

import ctypes
import errno
import json
import os
import platform
import runpy
import struct
import sys
from collections.abc import Sequence

# From linux/landlock.h and linux/prctl.h.
CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
EXECUTE, WRITE_FILE, READ_FILE, READ_DIR, REMOVE_DIR, REMOVE_FILE = (1 << bit for bit in range(6))
MAKE_DIR, MAKE_FILE, MOVE, TRUNCATE = 1 << 7, 1 << 8, 1 << 13, 1 << 14
READ = EXECUTE | READ_FILE | READ_DIR
WRITE = READ | WRITE_FILE | REMOVE_DIR | REMOVE_FILE | MAKE_DIR | MAKE_FILE | MOVE | TRUNCATE
"""No links and no pipes, which could mislead whoever reads the folder from outside."""
OF_A_FILE = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE
SCOPE_SIGNALS, FIRST_WITH_SCOPES = 2, 6
SET_SECCOMP, SET_NO_NEW_PRIVILEGES = 22, 38

# From linux/filter.h and linux/seccomp.h.
LOAD, AND, IF_EQUAL, IF_AT_LEAST, RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
ALLOW, FAIL_WITH = 0x7FFF0000, 0x00050000
REFUSE = FAIL_WITH | errno.EPERM
MACHINES = {"x86_64": 0xC000003E, "aarch64": 0xC00000B7}

# Each system call has a number on each of the `MACHINES`, or None where it does not exist.
REFUSED = {
    "socket": (41, 198),
    "io_uring_setup": (425, 425),  # It opens sockets too.
    "truncate": (76, 45),
    "openat2": (437, 437),
    "setsid": (112, 157),  # All its processes stay in one group, and are ended together.
    "setpgid": (109, 154),
    "add_key": (248, 217),
    "request_key": (249, 218),
    "keyctl": (250, 219),
    "shmget": (29, 194),
    "shmat": (30, 196),
    "msgget": (68, 186),
    "semget": (64, 190),
    "utime": (132, None),
    "utimes": (235, None),
    "futimesat": (261, None),
    "utimensat": (280, 88),
    "chown": (92, None),
    "fchown": (93, 55),
    "lchown": (94, None),
    "fchownat": (260, 54),
    "setxattr": (188, 5),
    "lsetxattr": (189, 6),
    "fsetxattr": (190, 7),
    "setxattrat": (463, 463),
    "removexattr": (197, 14),
    "lremovexattr": (198, 15),
    "fremovexattr": (199, 16),
    "removexattrat": (466, 466),
}
IGNORED = {"chmod": (90, None), "fchmod": (91, 52), "fchmodat": (268, 53), "fchmodat2": (452, 452)}
"""These do nothing and report success, so that `shutil.copy` works in the student's own folder."""
SIGNALS = {
    "kill": (62, 129),
    "tkill": (200, 130),
    "tgkill": (234, 131),
    "rt_sigqueueinfo": (129, 138),
    "rt_tgsigqueueinfo": (297, 240),
    "pidfd_send_signal": (424, 424),
}
"""Refused where Landlock is too old to keep signals inside."""
BY_ARGUMENT = (
    # The call, its argument, a mask, a value, the answer if they match, and the answer if not.
    ((53, 199), 1, 0xF, 1, ALLOW, REFUSE),  # socketpair: streams, which asyncio needs, lead nowhere else.
    ((302, 261), 0, 0xFFFFFFFF, 0, ALLOW, REFUSE),  # prlimit: only of this process.
    ((2, None), 1, 0o1003, 0o1000, REFUSE, ALLOW),  # open and openat: old Landlock lets a reader truncate.
    ((257, 56), 2, 0o1003, 0o1000, REFUSE, ALLOW),
)


def confine(readable: Sequence[str], writable: Sequence[str]) -> None:
    """Leave this process only these files and folders. Raises OSError if the system cannot do that."""
    if platform.machine() not in MACHINES or sys.maxsize < 2**32:
        raise OSError(f"there is no filter for the processor {platform.machine()}")
    try:
        version = _call("syscall", CREATE_RULESET, 0, 0, 1)
    except OSError as error:
        raise OSError(f"this Linux has no Landlock, or has it switched off ({error.strerror})") from None
    _call("prctl", SET_NO_NEW_PRIVILEGES, 1, 0, 0, 0)
    _restrict_files(version, dict.fromkeys(readable, READ) | dict.fromkeys(writable, WRITE))
    _call("capset", struct.pack("Ii", 0x20080522, 0), bytes(24))  # Root gives up its powers too.
    program = _filter(REFUSED | (SIGNALS if version < FIRST_WITH_SCOPES else {}))
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in program))
    _call("prctl", SET_SECCOMP, 2, struct.pack("HP", len(program), ctypes.addressof(code)), 0, 0)


def _restrict_files(version: int, rights: dict[str, int]) -> None:
    known = (1 << {1: 13, 2: 14, 3: 15, 4: 15}.get(version, 16)) - 1  # Each version knows more rights.
    scopes = SCOPE_SIGNALS if version >= FIRST_WITH_SCOPES else 0
    rules = _call("syscall", CREATE_RULESET, struct.pack("QQQ", known, 0, scopes), 24, 0)
    for path, allowed in rights.items():
        if os.path.exists(path):
            handle = os.open(path, os.O_PATH)
            allowed &= known if os.path.isdir(path) else known & OF_A_FILE
            _call("syscall", ADD_RULE, rules, 1, struct.pack("=Qi", allowed, handle), 0)
            if not path.startswith("/proc/"):  # There, a rule lasts only while the file is held.
                os.close(handle)
    _call("syscall", RESTRICT_SELF, rules, 0)
    os.close(rules)


def _filter(refused: dict[str, tuple[int, int | None]]) -> list[tuple[int, int, int, int]]:
    """Each step is an operation, the steps to skip if its test holds and if not, and a value."""
    machine = list(MACHINES).index(platform.machine())
    program = [(LOAD, 0, 0, 4), (IF_EQUAL, 1, 0, MACHINES[platform.machine()]), (RETURN, 0, 0, REFUSE)]
    program += [(LOAD, 0, 0, 0), (IF_AT_LEAST, 0, 1, 0x40000000), (RETURN, 0, 0, REFUSE)]  # 32-bit calls
    for calls, answer in ((refused.values(), REFUSE), (IGNORED.values(), FAIL_WITH)):
        for numbers in calls:
            number = numbers[machine]
            if number is not None:
                program += [(IF_EQUAL, 0, 1, number), (RETURN, 0, 0, answer)]
    for numbers, argument, mask, value, if_equal, if_not in BY_ARGUMENT:
        number = numbers[machine]
        if number is not None:
            program += [(IF_EQUAL, 0, 5, number), (LOAD, 0, 0, 16 + 8 * argument), (AND, 0, 0, mask)]
            program += [(IF_EQUAL, 0, 1, value), (RETURN, 0, 0, if_equal), (RETURN, 0, 0, if_not)]
    return [*program, (RETURN, 0, 0, ALLOW)]


def _call(name: str, *arguments: int | bytes) -> int:
    function = getattr(ctypes.CDLL(None, use_errno=True), name)
    result: int = function(*(ctypes.c_long(each) if isinstance(each, int) else each for each in arguments))
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


if __name__ == "__main__":
    confine(*json.loads(sys.argv[1]))
    module = sys.argv[2]
    del sys.argv[1:3]
    runpy.run_module(module, run_name="__main__", alter_sys=True)
