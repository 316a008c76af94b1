from battle.models.jobs import Chunk as Chunk
from battle.models.jobs import Job as Job
from battle.models.jobs import JobStatus as JobStatus
from battle.models.replays import Audience as Audience
from battle.models.replays import Replay as Replay
