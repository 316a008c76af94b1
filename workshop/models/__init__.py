from workshop.models.branches import Approval, Branch, BranchRecord, Comment, MergePolicy
from workshop.models.builds import Build
from workshop.models.cores import Core
from workshop.models.goals import Achievement, Quest
from workshop.models.history import Action, Batch, DraftLock, Origin, Revision
from workshop.models.maps import Map
from workshop.models.parts import Chassis, Screw, Shaft, Wheel
from workshop.models.record import Record
from workshop.models.releases import FrozenCatalogue, Release
from workshop.models.spells import Resonance, Spell
from workshop.models.statuses import Status
from workshop.models.traits import Trait
from workshop.models.translations import TranslationSource
from workshop.models.tuning import Tuning
from workshop.models.uploads import UPLOAD_TABLES, Sound, Sprite, Upload
from workshop.models.waves import Enemy, Wave
from workshop.models.weapons import Weapon

__all__ = [
    "UPLOAD_TABLES",
    "Achievement",
    "Action",
    "Approval",
    "Batch",
    "Branch",
    "BranchRecord",
    "Build",
    "Chassis",
    "Comment",
    "Core",
    "DraftLock",
    "Enemy",
    "FrozenCatalogue",
    "Map",
    "MergePolicy",
    "Origin",
    "Quest",
    "Record",
    "Release",
    "Resonance",
    "Revision",
    "Screw",
    "Shaft",
    "Sound",
    "Spell",
    "Sprite",
    "Status",
    "Trait",
    "TranslationSource",
    "Tuning",
    "Upload",
    "Wave",
    "Weapon",
    "Wheel",
]
