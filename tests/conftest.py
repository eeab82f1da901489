import os

from hypothesis import settings
from threadpoolctl import threadpool_limits

os.environ["QT_QPA_PLATFORM"] = "offscreen"
# The matrices here are small: more BLAS threads only fight with the other test processes.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
threadpool_limits(1)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=25)
settings.load_profile("seeded")
