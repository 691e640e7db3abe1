"""COMP/CON's names and prose are HTML."""

import pytest

from engine.lancer.compcon.text import without_html


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("It is <b>hard</b>.", "It is hard."),
        ('One<br/>two<P title="a > b">three</P><ul><li>four<li>five</ul', "One two three four five"),
        ("HP < 5 &amp; heat > 2&nbsp;<3", "HP < 5 & heat > 2 <3"),
        ("&lt;p&gt; stays", "<p> stays"),
        ("a<!-- note --><style>b { color: red }</style><script>run()</script>", "a"),
        ("half\ud83d a pair&#8238;", "half a pair"),
    ],
)
def test_html_becomes_the_text_that_a_browser_would_show(written, shown):
    assert without_html(written) == shown
