"""One study to run: its script, the data that it may see, and running it in this process."""

import logging
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

from smallsample.errors import MissingDataError, SmallSampleError
from smallsample.inference.sampler import Sampler
from smallsample.pipeline.pinning import known_tallies
from smallsample.pipeline.scripts import load_script
from smallsample.project.console import debugging, place_of
from smallsample.project.file_watch import watching
from smallsample.project.posts import Post
from smallsample.project.site import Site
from smallsample.study import Study

log = logging.getLogger(__name__)

LEFT_OUT = "left-out.txt"
STUDIES = "analysis/studies"


@dataclass(frozen=True)
class Job:
    site: Site
    name: str
    script: Path | None
    as_of: date | None
    site_as_of: date | None
    parameters: dict[str, Any]
    seed: int

    def export(self, folder: Path) -> None:
        """Run it, and keep beside its exports what it read or why it has none."""
        log.info("Running the study for %s", self.name)
        with watching() as reads:
            try:
                self.run(folder)
            except MissingDataError as error:
                (folder / LEFT_OUT).write_text(str(error))
        reads.save(folder)

    def run(self, folder: Path) -> Study:
        study = self._study(folder)
        try:
            if self.script:
                load_script(self.script, self.site.layers(STUDIES)).run(study)
            study.finish()
        except Exception as error:
            if isinstance(error, SmallSampleError) or debugging():
                raise
            raise SmallSampleError(
                f"{place_of(error, self.script or self.name, self.site.studies)}: "
                f"{type(error).__name__}: {error}\n"
                "Correct the study. SMALLSAMPLE_DEBUG=1 shows the whole traceback."
            ) from error
        return study

    def _study(self, folder: Path) -> Study:
        known = known_tallies(self.site, self.site_as_of)
        day = self.as_of or known.as_of
        sampler = Sampler(self.site.fit_cache, self.seed)
        return Study(known.until(day), known.through_season(day), self.parameters, sampler, folder)


def post_job(
    site: Site, post: Post, selection: dict[str, str], as_of: date | None, seed: int
) -> Job:
    day = date.fromisoformat(selection["as_of"]) if "as_of" in selection else as_of
    return Job(site, post.slug, _script(site, post), day, as_of, post.plan.parameters, seed)


def _script(site: Site, post: Post) -> Path | None:
    if post.plan.study is None:
        return None
    name = f"{post.plan.study}.py"
    if (script := site.files(STUDIES).get(name)) is None:
        raise SmallSampleError(
            f"The post {post.slug} names the study '{post.plan.study}'. "
            f"Write {STUDIES}/{name}, or correct `study` in its front matter."
        )
    return script
