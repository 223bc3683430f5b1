#!/bin/sh
# slurm.sh SHARDS GPUIR-ARGUMENT...
#
# Compiles on a Slurm cluster, as a job array, and then links in a job that depends on it.
# The working directory must be one that all nodes share. Prints the number of the last job.
set -eu
shards=$1
shift
export GPUIR_CACHE_DIR="${GPUIR_CACHE_DIR:-$PWD/gpuir-cache}"

# Nodes may number a shared file system differently, and OpenMP's names would show that.
compile=$(sbatch --parsable --array="0-$((shards - 1))" /dev/stdin "$shards" "$@" <<'JOB'
#!/bin/sh
shards=$1
shift
exec gpuir --stable-names --link --shard "$SLURM_ARRAY_TASK_ID/$shards" \
  --report "shard-$SLURM_ARRAY_TASK_ID.json" "$@"
JOB
)

# It finds every unit in the cache.
sbatch --parsable --dependency="afterok:$compile" --kill-on-invalid-dep=yes /dev/stdin "$@" <<'JOB'
#!/bin/sh
exec gpuir --stable-names --link --report report.json "$@"
JOB
