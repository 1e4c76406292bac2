"""The long work that is running or finished, for the home page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wartable.files.saves import Listing
from wartable.web.autoplay import AUTOPLAY
from wartable.web.jobs import TIDE, Job
from wartable.web.site import Site

_TITLES = {"forecast": "Forecast", "what if": "What if?", "balance": "Balance", AUTOPLAY: "The opponent’s play"}


@dataclass(frozen=True)
class ListedWork:
    name: str
    address: str
    words: str
    running: bool
    is_study: bool


def _words(job: Job) -> str:
    state = "running" if job.running else "stopped" if job.stopped else "failed" if job.error else "finished"
    return f"{_TITLES[job.kind]}: {state}"


def listed_work(site: Site, battles: Sequence[Listing]) -> Iterator[ListedWork]:
    names = {battle.id: battle.name for battle in battles}
    worth_listing = [job for job in site.jobs.all() if job.kind != TIDE and (job.running or job.kind != AUTOPLAY)]
    for subject in dict.fromkeys(job.subject for job in worth_listing):
        jobs = [job for job in worth_listing if job.subject == subject]
        words, running = " · ".join(map(_words, jobs)), any(job.running for job in jobs)
        if study := site.studies.get(subject):
            yield ListedWork(study.scenario.name, f"/studies/{subject}/", words, running, is_study=True)
        elif subject in names:
            yield ListedWork(names[subject], f"/battles/{subject}/", words, running, is_study=False)
