"""Java: compile the program as it is, and then point its calls at the rig."""

import os
import re
import shutil
import struct
from pathlib import Path, PurePosixPath

from dicehall.check.run import sandbox
from dicehall.check.run.source import (
    RIG,
    Built,
    Place,
    Source,
    Unit,
    bare,
    refuse_graphics,
)
from dicehall.check.run.source import essence as essence
from dicehall.check.verdict import Finding, OutOfReach
from dicehall.words import harmless

SUFFIXES = {".java": "Java"}
# Only so small does a JVM start inside the sandbox's memory.
_JVM = [
    "-Xmx128m",
    "-Xss512k",
    "-XX:ReservedCodeCacheSize=32m",
    "-XX:CompressedClassSpaceSize=32m",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-XX:TieredStopAtLevel=1",
    "-XX:-OmitStackTraceInFastThrow",
    "-Dfile.encoding=UTF-8",
]
_JAVAC_JVM = [f"-J{option}" for option in _JVM]
_CLASSES = "dicehall-classes"
_STAND_INS = {
    rb"java/util/(Splittable)?Random\b": b"Dice",
    rb"java/util/concurrent/ThreadLocalRandom\b": b"LocalDice",
    rb"java/security/SecureRandom\b": b"SecureDice",
    rb"java/util/concurrent/TimeUnit\b": b"Unit",
    rb"java/lang/ProcessBuilder\b": b"Command",
}
_RIGGED = (
    b"java/lang/Math.random java/lang/StrictMath.random java/lang/Thread.sleep "
    b"java/lang/System.exit java/lang/System.console java/util/Collections.shuffle "
    b"java/lang/System.currentTimeMillis"
).split()
# A class file's constants: the tags that matter here, and the size of each kind.
_TEXT, _LONG, _DOUBLE, _CLASS, _METHOD = 1, 5, 6, 7, 10
_SIZES = {_LONG: 8, _DOUBLE: 8, 15: 3} | dict.fromkeys((7, 8, 16, 19, 20), 2)
_TYPE = r"(?:class|interface|enum|record)\s+(\w+)"
# What each Java brought, as it shows in the source or in an older javac's complaints.
_SINCE = {
    25: r"(?m:^void main\()|\bvoid\s+main\s*\(\s*\)|\A(?s:(?!\bclass\b).)*\bvoid main\("
    r"|\bIO\.(print|read)|\bimport module\b|call to \w+ must be first statement",
    22: r"\b_\s*(=|->|[,):])",
    21: r"\bcase (null\b|[A-Z]\w*( \w+|\())|\binstanceof \w+\("
    r"|method ((get|add|remove)(First|Last)|reversed|clamp|repeat|ofVirtual)\(",
    19: r"Duration cannot be converted to long|method threadId\(",
    17: r"found for nextInt\(int,int|method next\w+ in class Random cannot"
    r"|\bjava\.util\.random\b|\bsealed (class|interface)\b",
    16: r"\brecord \w+\s*[(<]|\binstanceof [\w.<>]+ \w|method toList\(",
    15: r'"""|method (formatted|stripIndent)\(',
    14: r"\bcase\b[^:;]*(->|,)|(=|\(|\breturn)\s*switch\b",
    12: r"method (indent|transform)\(",
}
_compiled_rig: dict[str, bytes] = {}


def unit(name: str, text: str) -> Unit:
    code = bare(text)
    own = set(re.findall(_TYPE, code))
    starts = bool(re.search(r"\bvoid\s+main\s*\(", code))
    return Unit(own, set(re.findall(r"\b[A-Za-z]\w*", code)) - own, starts)


def build(source: Source, scratch: Path) -> Built:
    code = bare("\n".join(source.texts.values()))
    libraries = re.findall(r"(?:\bjavax?\.|\b(?=javafx))(\w+)", code)
    refuse_graphics(libraries, ("swing", "awt", "javafx"))
    javac, java = shutil.which("javac"), shutil.which("java")
    if not (javac and java):
        raise OutOfReach(
            "There is no JDK here. Install one: "
            "`sudo apt install default-jdk-headless` on Debian or Ubuntu."
        )
    # The walls show a JDK's own folder, and not a link to it such as conda makes.
    javac, java = os.path.realpath(javac), os.path.realpath(java)
    copies = {
        f"{number}/{_file_name(name, source)}": text
        for number, (name, text) in enumerate(source.texts.items())
    }
    source._replace(texts=copies).write(scratch)
    rig = [] if _compiled_rig else [str(RIG / "Rig.java")]
    # Joining strings the old way saves the JVM much of its warming up.
    options = ["-encoding", "UTF-8", "-nowarn", "-proc:none", "-XDstringConcat=inline"]
    command = [javac, *_JAVAC_JVM, *options, "-d", _CLASSES]
    built, complaints = sandbox.run_tool([*command, *copies, *rig], scratch)
    if not built:
        raise _not_built(source, complaints, scratch, javac)
    _move_rig(scratch)
    file, mains = _file_name(source.entry, source), {}
    for path in sorted((scratch / _CLASSES).rglob("*.class")):
        data = path.read_bytes()
        path.write_bytes(_rigged(data))
        if _text(file.encode()) in data and b"\0\4main" in data:
            mains[path.relative_to(scratch / _CLASSES).with_suffix("")] = data
    if not (names := _likeliest_first(mains, file)):
        raise OutOfReach("It has no main method yet, so the game does not start.")
    return Built([java, *_JVM, "-cp", "rig", "dicehall.Rig", *names], is_lasting=True)


def locate(where: str, source: Source, scratch: Path) -> Place:
    file, _, line = where.rpartition(":")
    names = (
        n for n in source.texts if _file_name(n, source) == PurePosixPath(file).name
    )
    return Place(next(names, ""), int(line))


def _likeliest_first(mains: dict[Path, bytes], file: str) -> list[str]:
    """The class that the file is named after; or else one that no other uses."""

    def rank(path: Path) -> tuple[bool, bool, int]:
        name = _text(path.as_posix().encode())
        users = sum(name in data for data in mains.values())
        return f"{path.name}.java" != file, "$" in path.name, users

    return [".".join(path.parts) for path in sorted(mains, key=rank)]


def _file_name(name: str, source: Source) -> str:
    """Java wants that of the public class, and course sites change files' names."""
    code = bare(source.texts[name])
    for found in re.finditer(rf"\bpublic\s+(?:(?:final|abstract)\s+)?{_TYPE}", code):
        if code.count("{", 0, found.start()) == code.count("}", 0, found.start()):
            return f"{found[1]}.java"
    return re.sub(r"\W|^(?=\d)", "_", PurePosixPath(name).stem) + ".java"


def _not_built(source: Source, complaints: str, scratch: Path, javac: str) -> Finding:
    found = re.search(
        r"(?m)^(\d+[/\\].+\.java:\d+): error: (.*)(?:\n.*\n.*\n +symbol: +(.*))?",
        complaints,
    )
    if not found:
        last = harmless(complaints.strip().partition("\n")[0])[:200]
        return OutOfReach(f"The compiler gave up, or passed its limits. {last}")
    place = locate(found[1].replace("\\", "/"), source, scratch)
    problem = harmless(": ".join(filter(None, found.group(2, 3))))[:200]
    line, quoted = source.line(place), source.quote(problem, place)
    signs = bare("\n".join(source.texts.values())) + complaints
    needed = max((n for n in _SINCE if re.search(_SINCE[n], signs)), default=0)
    if needed and needed > (here := _version(javac, scratch)):
        return OutOfReach(
            f"It seems to need Java {needed}, and this machine has {here}: {quoted}"
        )
    if re.search(r"\bpreview (feature|API)|\bSTR\.", signs):
        return OutOfReach(f"It needs a preview feature of Java: {quoted}")
    if re.match(r"\s*import (?!(static )?java\.)", line):
        return OutOfReach(f"It needs something that is not here: {quoted}")
    return source.does_not_compile(problem, place)


def _version(javac: str, scratch: Path) -> int:
    said = sandbox.run_tool([javac, *_JAVAC_JVM, "-version"], scratch)[1]
    found = re.search(r"javac (\d+)", said)
    return int(found[1]) if found else 0


def _move_rig(scratch: Path) -> None:
    """It must not be loaded anew for each game, as the program's classes are."""
    compiled = list((scratch / _CLASSES / "dicehall").glob("Rig*.class"))
    # All at once, since another thread may be building the copy with test lines.
    _compiled_rig.update({path.name: path.read_bytes() for path in compiled})
    for path in compiled:
        path.unlink()
    (scratch / "rig" / "dicehall").mkdir(parents=True)
    for name, data in dict(_compiled_rig).items():
        (scratch / "rig" / "dicehall" / name).write_bytes(data)


def _rigged(data: bytes) -> bytes:
    """Only the constants change, as chapter 4.4 of the JVM's specification has them."""
    pool, at = [b""], 10
    while len(pool) < int.from_bytes(data[8:10]):
        tag = data[at]
        size = _SIZES.get(tag, 4)
        if tag == _TEXT:
            size = 2 + int.from_bytes(data[at + 1 : at + 3])
        pool.append(data[at : at + 1 + size])
        if tag in (_LONG, _DOUBLE):  # Each takes up two places.
            pool.append(b"")
        at += 1 + size

    def text(index: int) -> bytes:
        """The name that a class, or a name and type, begins with."""
        return pool[int.from_bytes(pool[index][1:3])][3:]

    rig = len(pool)
    changed = [*pool, struct.pack(">BH", _CLASS, rig + 1), _text(b"dicehall/Rig")]
    for index, constant in enumerate(pool):
        if constant[:1] == bytes([_METHOD]):
            owner, name = struct.unpack(">HH", constant[1:])
            if text(owner) + b"." + text(name) in _RIGGED:
                changed[index] = struct.pack(">BHH", _METHOD, rig, name)
        elif constant[:1] == bytes([_TEXT]):
            words = constant[3:]
            for pattern, stand_in in _STAND_INS.items():
                words = re.sub(pattern, b"dicehall/Rig$" + stand_in, words)
            changed[index] = _text(words)
    return data[:8] + struct.pack(">H", len(changed)) + b"".join(changed) + data[at:]


def _text(words: bytes) -> bytes:
    return struct.pack(">BH", _TEXT, len(words)) + words
