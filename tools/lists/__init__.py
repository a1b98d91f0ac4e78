"""The tools for whole lists. Their items are tasks."""

from tools.lists.regroup import Regroup
from tools.lists.rename import RenameList
from tools.lists.show import ShowLists

TOOLS = (ShowLists(), RenameList(), Regroup())
