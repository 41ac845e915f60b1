"""However a reply dresses its answer, a right one is graded correct and a wrong one is not."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from benchmarks.environments.word_problems.reward import answer_in, is_right
from benchmarks.grading.compare import judge_output, judge_value
from benchmarks.grading.extraction import extract
from benchmarks.grading.literals import same_value
from benchmarks.grading.verdicts import Verdict

pytestmark = pytest.mark.lengthy
# In these templates, @ stands for the text that they wrap.
REASONING = [
    "<think>@</think>",
    "@\n</think>\n\n",
    "<thought>\n@\n</thought>\n",
    "<seed:think>@</seed:think>",
    "◁think▷@◁/think▷",
    "[THINK]@[/THINK]",
    "<|begin_of_thought|>\n@\n<|end_of_thought|>\n",
    "<|channel>thought\n@<channel|>",
    "<|channel|>analysis<|message|>@<|end|><|start|>assistant<|channel|>final<|message|>",
    "analysisWe think. @assistantfinal",
]
DRAFTS = ["Perhaps <output>@</output>, but no.", "Final answer: @", "\\boxed{@}", '{"answer": "@"}', "```\n@"]
OPENINGS = ["", "Let me trace the code.\n\n", "## Steps\n\n1. It starts at `0`.\n2. The loop runs **three** times.\n\n"]
RETRACTED = ["Answer: @\n\nWait, I misread the loop.\n\n", "<output>@</output>\nActually, that is not so.\n\n"]
CLOSINGS = ["", "\n", "\n\nLet me know if you have questions.", "\n\nI hope this helps!"]
SPANS = ["@", "`@`", "**@**", "*@*", "**`@`**", "$@$", "\\(@\\)", "$\\boxed{@}$", "$$\\boxed{\\text{@}}$$"]
LINES = [
    *("Answer: @", "Final answer: @.", "**Answer:** @", "**Final Answer**: @", "### Answer\n\n@", "- Output: @"),
    *(
        "✅ **Answer:** @",
        "The answer is @.\n\nThat is what the loop leaves.",
        "That is all. Answer: @",
        "So the answer is @.",
        "The final answer is: @",
    ),
]
BOLD_LINES = ["**Answer: @**", "*Final answer: @*", "**The answer is @.**", "**Output: `@`**"]
BLOCKS = [
    *("<output>@</output>", "<output>\n@\n</output>", "<output>\n```\n@\n```\n</output>", "[ANSWER]\n@\n[/ANSWER]"),
    *("**Output:**\n```text\n@\n```", "The output is:\n\n```python\n@\n```", "Output:\n~~~\n@\n~~~"),
    "The output will be:\n```\n@\n```\nThe last line prints `7`.",
]
ASSERTIONS = ["assert f(1) == @", "```python\nassert f('a == b') == @\n```", "[ANSWER]assert @ == f()[/ANSWER]"]

words = st.text("abcXY 019_-", max_size=6)
scalars = st.integers() | st.floats(allow_nan=False) | st.booleans() | st.none() | words
values = st.recursive(scalars, lambda inner: st.lists(inner, max_size=3) | st.tuples(inner, inner), max_leaves=4)
printed = st.lists(st.text("abX019 *#$>-:.", max_size=8), min_size=1, max_size=4).map("\n".join).filter(str.strip)


def one(templates, text):
    return st.sampled_from(templates).map(lambda template: template.replace("@", text))


def in_a_line(text):
    return one(SPANS, text).flatmap(lambda span: one(LINES, span)) | one(BOLD_LINES, text)


@st.composite
def replies(draw, answers, decoy):
    """A reply that ends on one of `answers`, after reasoning and a first try that may each give the decoy."""
    reasoning = draw(st.just("") | one(DRAFTS, decoy).flatmap(lambda draft: one(REASONING, draft)))
    opening = draw(st.sampled_from(OPENINGS) | one(RETRACTED, decoy))
    reply = reasoning + opening + draw(answers) + draw(st.sampled_from(CLOSINGS))
    return reply.replace("\n", draw(st.sampled_from(["\n", "\r\n"])))


@settings(max_examples=300, deadline=None)
@given(values, values, st.data())
def test_a_value_is_correct_only_if_it_is_the_true_one(said, other, data):
    assume(not same_value(said, other))
    text = repr(said)
    reply = data.draw(replies(in_a_line(text) | one(BLOCKS + ASSERTIONS, text), repr(other)))
    answer = extract(reply, value=True)
    assert judge_value(answer, text, "").verdict is Verdict.CORRECT
    assert judge_value(answer, repr(other), "").verdict is Verdict.WRONG


@settings(max_examples=200, deadline=None)
@given(values, values, st.data())
def test_a_printed_line_is_correct_only_if_it_is_the_true_one(said, other, data):
    text = repr(said)
    assume(text != repr(other))
    answer = extract(data.draw(replies(in_a_line(text), repr(other))))
    assert judge_output(answer, text, "").verdict is Verdict.CORRECT
    assert judge_output(answer, repr(other), "").verdict is Verdict.WRONG


@settings(max_examples=200, deadline=None)
@given(printed, st.sampled_from("*$#.-"), st.data())
def test_a_block_of_output_keeps_every_character(text, mark, data):
    answer = extract(data.draw(replies(one(BLOCKS, text), "2468")))
    assert judge_output(answer, text, "").verdict is Verdict.CORRECT
    for near in {"2468", text + mark, text.replace(mark, "")} - {text}:
        assert judge_output(answer, near, "").verdict is Verdict.WRONG


@pytest.mark.parametrize("reply", ["Output:\n~~~\n 0 \n~~~", "Output:\n 0 "])
def test_a_centred_line_keeps_its_spaces_in_a_reply_that_could_itself_be_the_output(reply):
    verdicts = [judge_output(extract(reply), text, "").verdict for text in (" 0 ", "0", reply, "  0")]
    assert verdicts == [Verdict.CORRECT, Verdict.CORRECT, Verdict.CORRECT, Verdict.WRONG]


@settings(max_examples=200, deadline=None)
@given(st.integers(-(10**7), 10**7).filter(bool), st.sampled_from(["{}", "{:,}", "{}.0"]), st.data())
def test_a_word_problems_number_is_right_only_if_it_is_the_true_one(number, spelling, data):
    text = spelling.format(number)
    endings = in_a_line(text) | one(["#### @", "<output>@ apples</output>", "\\boxed{\\textbf{@}}"], text)
    said = answer_in(data.draw(replies(endings, str(number + 1)))).output
    assert is_right(str(number), said)
    assert not is_right(str(number + 1), said)
    assert not is_right(str(-number), said)
