"""The ways in that users have: the installed command, and a terminal."""

import json
import os
import re
import shlex
import subprocess
import sys
import time
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pexpect

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
DICEHALL = str(Path(sys.executable).with_name("dicehall"))


def run(line, *more, typed="", status=0, **env):
    """Run `dicehall LINE`, with each word of `typed` (or each item) on a line."""
    if not isinstance(typed, bytes):
        answers = typed.split() if isinstance(typed, str) else typed
        typed = "".join(f"{answer}\n" for answer in answers).encode()
    done = subprocess.run(
        [DICEHALL, *shlex.split(line), *map(str, more)],
        input=typed,
        capture_output=True,
        env=os.environ | env,
        timeout=120,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert status in (None, done.returncode), done.stdout + done.stderr
    assert (
        not done.stderr.startswith("Traceback") and "\nTraceback" not in done.stderr
    ), done.stderr
    return done


def run_json(line, *more, **options):
    return json.loads(run(line, *more, "--json", **options).stdout)


def refusal(line, *more, **options):
    """The message of a command that must be refused before it prints anything."""
    done = run(line, *more, status=2, **options)
    assert done.stdout == ""
    return " ".join(done.stderr.split())


def loaded_by(line, *more, **options):
    """The modules that a command imports."""
    report = run(line, *more, PYTHONPROFILEIMPORTTIME="1", **options).stderr
    return {row.split("|")[-1].strip() for row in report.splitlines()}


def shell(line):
    path = f"{Path(DICEHALL).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"PATH": path}
    return subprocess.run(
        line, shell=True, input="", capture_output=True, text=True, env=env
    )


def balances(output):
    """The money shown after each roll."""
    return [int(money) for money in re.findall(r"You have \$(\d+)\.", output)][1:]


class Terminal:
    def __init__(self, line, columns=80, **env):
        self.seen = ""
        self.process = pexpect.spawn(
            DICEHALL,
            shlex.split(line),
            env=os.environ | env,
            dimensions=(24, columns),
            encoding="utf-8",
            timeout=60,
        )
        self.process.delaybeforesend = None

    def wait_for(self, text):
        self.process.expect_exact(text)
        self.seen += self.process.before + self.process.after

    def answer(self, prompt, *answers):
        for answer in answers:
            self.wait_for(prompt)
            self.process.sendline(answer)
        return self

    def finish(self, status=0):
        self.seen += self.process.read()
        self.process.close()
        assert self.process.exitstatus == status, self.seen
        assert "Traceback" not in self.seen
        return self.seen.replace("\r\n", "\n")


class Server:
    """`dicehall serve` on a free port of the loopback address."""

    def __init__(self, command=DICEHALL, options=""):
        self.command, self.options, self.port = command, shlex.split(options), 0

    def __enter__(self):
        line = [
            self.command,
            "serve",
            "--no-open",
            "--port",
            str(self.port),
            *self.options,
        ]
        self.process = subprocess.Popen(line, stdout=subprocess.PIPE, text=True)
        found = re.search(
            r"(http://([\d.]+):(\d+)/)(\S*)", self.process.stdout.readline()
        )
        self.address, self.host, self.port = found[1], found[2], int(found[3])
        self.printed, self.code = found[0], found[4].partition("code=")[2]
        return self

    def __exit__(self, *exception):
        with self.process:
            self.process.terminate()

    def request(self, path, body=None, **headers):
        """The status, the headers and the body, which is parsed if it is JSON."""
        if body is not None and not isinstance(body, bytes):
            body = json.dumps(body).encode()
        headers = {"Content-Type": "application/json"} | headers
        with closing(HTTPConnection(self.host, self.port, timeout=60)) as line:
            line.request("GET" if body is None else "POST", path, body, headers)
            response = line.getresponse()
            content = response.read()
        is_json = response.headers["Content-Type"] == "application/json"
        return (
            response.status,
            response.headers,
            json.loads(content) if is_json else content,
        )

    def send_program(self, name, text, code=None):
        """As the Check page does. Returns the status and the body."""
        head = f'--x\r\nContent-Disposition: form-data; name="file"; filename="{name}"'
        headers = {
            "Content-Type": "multipart/form-data; boundary=x",
            "X-Class-Code": self.code if code is None else code,
        }
        body = f"{head}\r\n\r\n{text}\r\n--x--\r\n".encode()
        return self.request("/_/check", body, **headers)[::2]

    def result(self, ticket):
        while True:
            status, _, answer = self.request(f"/_/check/{ticket}", {})
            if "ahead" not in answer:
                return status, answer
            time.sleep(0.7 if answer["ahead"] else 0.25)
