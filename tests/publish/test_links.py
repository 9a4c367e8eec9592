from urllib.parse import urljoin

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from smallsample.errors import SmallSampleError
from smallsample.publish.links import Links, check_links

PAGE = "en/posts/one/index.html"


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
    links.scan(PAGE, f'<a href="{address}{query}">')
    expected = urljoin(f"/{PAGE}", address)[1:] + ("" if file else "index.html")
    assert list(links.wanted) == [expected]


@pytest.mark.parametrize("address", ["/en/", "../../../../en/", "../two/", "#gone", "../../#gone"])
def test_a_link_that_fails_under_some_path_is_broken(tmp_path, address):
    links = Links()
    links.scan("en/index.html", '<a href="posts/one/#here">')
    links.scan(PAGE, f'<a id="here" href="{address}"></a><a href="https://a.example/"></a>')
    links.save(tmp_path)
    with pytest.raises(SmallSampleError, match=rf"\(1\)[^$]*{PAGE} links to"):
        check_links([tmp_path], {PAGE, "en/index.html"})


def test_a_style_may_not_load_from_another_site():
    with pytest.raises(SmallSampleError, match="from another site"):
        Links().scan("assets/site.css", '@import "https://fonts.example/x.css";')
