import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from smallsample.errors import SmallSampleError
from smallsample.project.site import Site
from smallsample.publish.output.swap import drop_old_files, swap_in

# A name may be a file in one build and a folder in the next.
SITES = st.tuples(st.sampled_from(["a", "a/b", "a/b/c"]), st.sampled_from(["d", "e/f"])).flatmap(
    lambda names: st.dictionaries(st.sampled_from(names), st.sampled_from("123"))
)


def listing(folder):
    return {str(p.relative_to(folder)): p.is_file() and p.read_text() for p in folder.rglob("*")}


@settings(derandomize=True, max_examples=60, database=None, deadline=None)
@given(builds=st.lists(st.tuples(SITES, st.booleans()), max_size=5))
def test_after_any_builds_the_site_holds_the_last_and_no_more(tmp_path_factory, builds):
    site = Site(tmp_path_factory.mktemp("site"))
    site.build.mkdir()
    for content in "123":
        (site.root / content).write_text(content)
    for files, thinned in builds:
        if thinned:
            drop_old_files(site)
        swap_in(site, {name: str(site.root / content) for name, content in files.items()})
        folders = {name[:at] for name in files for at, sign in enumerate(name) if sign == "/"}
        assert listing(site.output) == files | dict.fromkeys(folders, False)


@pytest.mark.parametrize("names", [("en", "en/index.html"), ("en/index.html", "en")])
def test_a_file_and_a_folder_of_one_name_are_refused(tmp_path, names):
    (tmp_path / "build").mkdir()
    with pytest.raises(SmallSampleError, match="share a name"):
        swap_in(Site(tmp_path), dict.fromkeys(names, __file__))
