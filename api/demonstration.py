"""The demo: a synthetic collection, loaded and analysed in a workspace that holds nothing else."""

from ..common.errors import InputError
from .emotions import Emotions
from .loading import Loading
from .topics import Topics


class Demonstration(Loading, Topics, Emotions):
    def demo(self) -> None:
        """Write the invented town's files to `demo/` in this workspace, then load and analyse them."""
        from .demo.collection import write_demo_collection

        with self._writing():
            if not self.store.local or not (self._demo_files.exists() or self.store.is_empty()):
                raise InputError(
                    "This workspace holds a collection, and the demo needs one of its own. "
                    "Run `flockline demo` without --workspace, or name a new folder."
                )
            write_demo_collection(self._demo_files)
            tweets, follows, users = (
                self._demo_files / name for name in ("tweets.jsonl", "follows.csv", "users.csv")
            )
            self.load(tweets, follows=follows, users=users)
            self.analyze(slot="1d")
            self.analyze_topics()
            self.analyze_emotions()
