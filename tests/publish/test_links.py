from urllib.parse import urljoin

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markupsafe import escape

from smallsample.errors import SmallSampleError
from smallsample.publish.output.links import FamilyLinks, Links

PAGE = "en/posts/one/index.html"
MARKUP = [
    *('<a href="../a/">', "<IMG SRC='b.png' alt=x>", "<p id=c>", '<form\naction="d/">', "</a>"),
    *('<a class="e" href="https://a.example/">', '<div data-src="f.json" data-id="g">'),
    *('<!-- <a href="h/"> -->', '<script src="i.js">"<a href=j>"</script>', '<a href="k&amp;l">'),
]


@settings(derandomize=True, max_examples=200, database=None)
@given(
    st.integers(0, 3),
    st.lists(st.sampled_from(["a/", "b/", "./"]), max_size=3),
    st.sampled_from(["", "x.csv"]),
    st.sampled_from(["", "?q=../1"]),
)
def test_links_resolve_as_a_browser_resolves_them(ups, folders, file, query):
    address = "../" * ups + "".join(folders) + file or "./"
    links = Links()
    links.scan(PAGE, f'<a href="{address}{query}">'.encode())
    expected = urljoin(f"/{PAGE}", address)[1:] + ("" if file else "index.html")
    assert list(links.wanted) == [expected]


@settings(derandomize=True, max_examples=300, database=None)
@given(st.lists(st.tuples(st.sampled_from([*MARKUP, " href=m id=n "]), st.booleans()), max_size=8))
def test_a_family_s_shortcut_finds_what_parsing_the_whole_page_does(pieces):
    html = "<body>" + "".join(escape(piece) if as_text else piece for piece, as_text in pieces)
    found = []
    for links in (Links(), FamilyLinks()):
        links.scan(PAGE, html.encode())
        found.append((links.wanted, set(links.anchors[PAGE])))
    assert found[0] == found[1]


@pytest.mark.parametrize("address", ["/en/", "../../../../en/", "../two/", "#gone", "../../#gone"])
def test_a_link_that_fails_under_some_path_is_broken(address):
    links = Links()
    links.scan("en/index.html", b'<a href="posts/one/#here">')
    links.scan(PAGE, f'<a id="here" href="{address}"></a><a href="https://a.example/">'.encode())
    with pytest.raises(SmallSampleError, match=rf"\(1\)[^$]*{PAGE} links to"):
        links.check({PAGE, "en/index.html"})


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("assets/site.css", b'@import "https://fonts.example/x.css";'),
        (PAGE, b'<link rel="stylesheet" href="//fonts.example/x.css">'),
    ],
)
@pytest.mark.parametrize("links", [Links, FamilyLinks])
def test_nothing_may_load_from_another_site(links, name, content):
    with pytest.raises(SmallSampleError, match="from another site"):
        links().scan(name, content)
