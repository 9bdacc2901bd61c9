"""Seal this process, with no privileges, and then become a command.

    python -I -S landlock.py VERSION SCRATCH READABLE... -- COMMAND...

Landlock guards what files hold, and a seccomp filter refuses the calls that it does
not see. This runs before each program and compiler, so it imports very little.
"""

import ctypes
import errno
import os
import signal
import struct
import sys

# From linux/landlock.h. New calls have the same numbers on every usual processor.
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_ASK_VERSION, _PATH_BENEATH = 1, 1
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_FOLDER = 1, 2, 4, 8
_RIGHTS_SINCE = {1: (1 << 13) - 1, 2: 1 << 13, 3: 1 << 14, 5: 1 << 15}
_TCP_SINCE, _SCOPES_SINCE = 4, 6
_BIND_AND_CONNECT = _SOCKETS_AND_SIGNALS = 0b11
_DEVICES = ("/dev/null", "/dev/zero", "/dev/random", "/dev/urandom")
_NO_NEW_PRIVILEGES, _CAPABILITIES_3 = 38, 0x20080522

# From seccomp.h.
_ALLOW, _RETURN_ERROR = 0x7FFF0000, 0x00050000
_DIFFERS, _MASKED_IS = 1, 7
_REFUSED = """socket connect io_uring_setup
    chmod fchmod fchmodat chown fchown lchown fchownat truncate
    utime utimes futimesat utimensat
    setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr
    shmget shmat shmctl semget semop semtimedop semctl msgget msgsnd msgrcv msgctl
    mq_open mq_unlink add_key request_key keyctl"""
# openat2, fchmodat2, setxattrat, removexattrat and file_setattr: libseccomp may be
# too old to know their names.
_REFUSED_NEW = (437, 452, 463, 466, 469)
_SIGNALLING = "kill tkill rt_sigqueueinfo rt_tgsigqueueinfo pidfd_send_signal"


def version() -> int:
    """Of the kernel's Landlock, or 0 if it has none."""
    try:
        return _call("syscall", _CREATE_RULESET, None, 0, _ASK_VERSION)
    except OSError:
        return 0


def _call(function: str, *arguments: int | bytes | None) -> int:
    words = (ctypes.c_long(a) if isinstance(a, int) else a for a in arguments)
    result: int = ctypes.CDLL(None, use_errno=True)[function](*words)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def _drop_privileges() -> None:
    """Root has capabilities, and would otherwise get them back with each command."""
    _call("prctl", _NO_NEW_PRIVILEGES, 1, 0, 0, 0)
    _call("capset", struct.pack("Ii", _CAPABILITIES_3, 0), bytes(24))


def _guard_files(version: int, scratch: str, readable: list[str]) -> None:
    every_right = sum(bits for since, bits in _RIGHTS_SINCE.items() if version >= since)
    guarded = struct.pack(
        "QQQ",
        every_right,
        _BIND_AND_CONNECT if version >= _TCP_SINCE else 0,
        _SOCKETS_AND_SIGNALS if version >= _SCOPES_SINCE else 0,
    )
    ruleset = _call("syscall", _CREATE_RULESET, guarded, len(guarded), 0)

    def allow(path: str, rights: int) -> None:
        rule = struct.pack("=Qi", rights, os.open(path, os.O_PATH))
        _call("syscall", _ADD_RULE, ruleset, _PATH_BENEATH, rule, 0)

    for path in readable:
        allow(path, _EXECUTE | _READ_FILE)
        if os.path.isdir(path):
            allow(path, _READ_FOLDER)
    for path in _DEVICES:
        allow(path, _READ_FILE | _WRITE_FILE)
    # Python finds the rig by listing the folder that holds this package.
    allow(__file__.rsplit(os.sep, 4)[0], _READ_FOLDER)
    if scratch:
        allow(scratch, every_right)
    _call("syscall", _RESTRICT_SELF, ruleset, 0)


def _filter_calls(seccomp: ctypes.CDLL, version: int) -> None:
    seccomp.seccomp_init.restype = ctypes.c_void_p
    rules = ctypes.c_void_p(seccomp.seccomp_init(_ALLOW))

    def refuse(call: str | int, *when: int, error: int = errno.EPERM) -> None:
        """`when` is an argument's place, a comparison, and its two operands."""
        if isinstance(call, str):
            call = seccomp.seccomp_syscall_resolve_name(call.encode())
        test = struct.pack("IIQQ", *when) if when else None
        action = _RETURN_ERROR | error
        if seccomp.seccomp_rule_add_array(rules, action, call, bool(when), test):
            raise OSError(f"libseccomp cannot refuse call {call}")

    for name in _REFUSED.split():
        refuse(name)
    for number in _REFUSED_NEW:
        refuse(number, error=errno.ENOSYS)  # So that libraries use the older call.
    if version < _SCOPES_SINCE:
        for name in _SIGNALLING.split():
            refuse(name)
    refuse("prlimit64", 0, _DIFFERS, 0, 0)  # Of another process.
    refuse("socketpair", 1, _MASKED_IS, 2, 2)  # Datagrams can be sent to any address.
    # Before version 3, a file can be emptied by opening it other than to write.
    for name, place in (("open", 1), ("openat", 2)):
        for mode in (os.O_RDONLY, os.O_ACCMODE):
            flags = os.O_TRUNC | os.O_ACCMODE
            refuse(name, place, _MASKED_IS, flags, os.O_TRUNC | mode)
    # These seem to work, but all stay in one group, to be counted and ended together.
    for name in ("setsid", "setpgid"):
        refuse(name, error=0)
    if seccomp.seccomp_load(rules):
        raise OSError("the kernel has no seccomp filters")


def _main(version: str, scratch: str, *rest: str) -> None:
    readable, command = rest[: rest.index("--")], rest[rest.index("--") + 1 :]
    try:
        seccomp = ctypes.CDLL("libseccomp.so.2")
        _drop_privileges()
        _guard_files(int(version), scratch, list(readable))
        _filter_calls(seccomp, int(version))
    except OSError as problem:
        sys.exit(f"Landlock cannot be used: {problem}.")
    for number in (signal.SIGPIPE, signal.SIGXFSZ):  # Python had them ignored.
        signal.signal(number, signal.SIG_DFL)
    os.execv(command[0], command)


if __name__ == "__main__":
    _main(*sys.argv[1:])
