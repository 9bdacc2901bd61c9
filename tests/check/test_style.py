import pytest

from dicehall.check import games
from dicehall.check.run import languages
from dicehall.check.style import items
from doors import EXAMPLES
from samples import check, edited

PYTHON, CPP = EXAMPLES / "easy_win.py", EXAMPLES / "easy_win.cpp"
PASTED_RUN = "/*\nName: Joe\nEnter three dice: 1 1 1\n{\nconst int BIG_WIN\n*/\n"


def marked(path, *changes):
    source = languages.read({path.name: edited(path, *changes).encode()}, path.name)
    marking = games.built_in("easy-win").game.marking
    return items.mark(items.Evidence(source, items.parse(source), marking, ""))


def faults(path, *changes):
    return {i.id: list(i.lines) for i in marked(path, *changes) if i.status == "fail"}


@pytest.mark.parametrize(
    ("path", "changes", "expected"),
    [
        (PYTHON, ("# Name:          the dicehall project\n", ""), {"header": [1]}),
        (PYTHON, ("Section:       1", "Section:"), {"header": [1]}),
        (CPP, ("// Name", "#include <cmath>\n// Name"), {"header": [1]}),
        (PYTHON, ("# Name", '"""\nName', "final money.", 'final money.\n"""'), {}),
        (
            CPP,
            ("Section: ", "Section #:", "Description: ", "Description\n// ---\n//"),
            {},
        ),
        (CPP, ("// Name", "/* Name", "final money.", "final money. */"), {}),
        (
            PYTHON,
            (
                "    # first_die",
                "    x = '# d",
                "    # second_die = int(",
                "",
                "    # third",
                "    # x\n    third",
                'First die: "))',
                "input()'",
                'input("Second die: "))',
                "",
            ),
            {"test-lines": []},
        ),
        (
            CPP,
            ("// cin >> first", "cin >> first", "int main", PASTED_RUN + "int main"),
            {"test-lines": []},
        ),
        (CPP, ("// cin >> first >> second >> third;", "/* cin >> first; */"), {}),
        (PYTHON, ("BIG_WIN", "big_win"), {"constants": [15, 16, 17]}),
        (PYTHON, ("{BIG_WIN}", "20", "+ BIG_WIN", "+ 20"), {"constants": [16, 17]}),
        (CPP, ("const int SMALL_WIN", "int SMALL_WIN"), {"constants": [18, 19]}),
        (CPP, ("const int BIG_WIN = 20;", "#define BIG_WIN 20"), {}),
        (CPP, ("const int BIG_WIN = 20;", "enum { BIG_WIN = 20 };"), {}),
        (CPP, ("        int second =", "    int second ="), {"indentation": [50]}),
        (CPP, ("        return SMALL", "    return SMALL"), {"indentation": [28]}),
        (CPP, ('<< " and won $"', '<< "{ and won $"', "    ", "\t"), {}),
        (
            CPP,
            (
                "    cin >> answer;",
                "    switch (1) {\n    case 1:\n        cin >> answer;\n    }",
            ),
            {},
        ),
        (PYTHON, ("STAKE = 1", "STAKE = 1" + " " * 71 + "#"), {"line-length": [14]}),
        (PYTHON, ("STAKE = 1", "STAKE = 1" + " " * 70 + "#"), {}),
    ],
)
def test_marking_items(path, changes, expected):
    assert faults(path, *changes) == expected


def test_style_does_not_change_the_verdict_and_judgement_is_left_open():
    text = edited(PYTHON, "first_die", "a", '"No win."', '"No win." * 12')
    result = check("easy-win", text)
    items = {item["id"]: item for item in result["style"]}
    assert (result["verdict"], result["points"]) == ("pass", result["max_points"])
    assert items["output-length"]["status"] == "fail"
    assert (
        items["names"]["status"] == "judge" and "names: a." in items["names"]["message"]
    )


@pytest.mark.parametrize(
    ("path", "changes", "id", "status"),
    [
        (
            CPP,
            ("BIG_WIN", "DICE_ALL_ONES", "SMALL_WIN", "TWO_DICE"),
            "constants",
            "pass",
        ),
        (CPP, ("BIG_WIN = 20;", "BIG_WIN(20);"), "constants", "pass"),
        (
            CPP,
            ("int BIG_WIN = 20;", "int BIG_WIN{20}, OTHER = 3;"),
            "constants",
            "pass",
        ),
        (CPP, ("BIG_WIN = 20", "BIG_WIN = 4 * 5"), "constants", "review"),
        (PYTHON, ("BIG_WIN", "MONEY_A"), "constants", "review"),
        (PYTHON, ("# Section:", "# Course 100 Section:"), "header", "pass"),
        (PYTHON, ("# Name:          ", "# "), "header", "review"),
        (CPP, ("        int second =", "@ int second ="), "indentation", "review"),
    ],
)
def test_ordinary_source_is_read_and_doubt_is_for_review(path, changes, id, status):
    assert {item.id: item.status for item in marked(path, *changes)}[id] == status
