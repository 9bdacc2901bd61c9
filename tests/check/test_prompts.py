"""How one prompt is told from another."""

from dicehall.check.adapter import prompts


def test_a_prompt_is_known_wherever_the_text_before_it_is_cut():
    menu = "1) Play  2) Quit\nOption: "
    texts = ("You rolled 2. Pot $5\n" * 20 + " " * n + menu for n in range(25))
    assert set(map(prompts.signature, texts)) == {prompts.signature(menu)}
    assert prompts.signature(menu) != prompts.signature("Your name: ")
