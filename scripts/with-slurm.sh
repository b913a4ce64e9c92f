#!/usr/bin/env bash
# Starts a private Slurm cluster, runs a command, stops the cluster and returns the command's status.
#
#     scripts/with-slurm.sh cargo test -p mbi-runner --test slurm
#
# The cluster listens on loopback, keeps its files in a scratch folder and needs no privileges.
# The partitions `main`, `brief` and `shut` share one large node, and `trio` has three small nodes.
# A test can take a node down by ending its daemon, whose process id is in `$SLURM_CONF.NODE.pid`.
set -euo pipefail

PATH=$PATH:/usr/sbin
daemons=() # Process ids, the last started first.

fail() {
    echo "with-slurm.sh: $1" >&2
    exit 2
}

# Retries a command for up to the given number of seconds.
retry_for() {
    local deadline=$((SECONDS + $1))
    until "${@:2}" 2>/dev/null; do
        ((SECONDS < deadline)) || return 1
        sleep 0.2
    done
}

# Prints an unused port, picked at random from the 1,000 ports that begin at the given one.
free_port() {
    local port
    while :; do
        port=$(($1 + RANDOM % 1000))
        grep -qs ":$(printf %04X "$port") " /proc/net/tcp /proc/net/tcp6 || break
    done
    echo "$port"
}

# Starts a daemon in a session of its own. There it outlives Ctrl-C, so jobs can still be cancelled.
start_daemon() {
    setsid "$@" </dev/null >>"$scratch/$1.log" 2>&1 &
    daemons=("$!" "${daemons[@]}")
}

fail_to_start_daemon() {
    tail -n 15 "$scratch"/*.log >&2
    fail "$1 did not start; the logs are above"
}

nodes_are_idle() { [[ $(sinfo --noheader --format=%T) == idle ]]; }
queue_is_empty() { [[ -z $(squeue --noheader) ]]; }
has_ended() { ! kill -0 "$1"; }

clean_up() {
    set +e
    trap '' INT TERM HUP
    if [[ -n ${ready:-} ]]; then
        scancel --me
        retry_for 30 queue_is_empty
    fi
    for daemon in "${daemons[@]}"; do
        kill "$daemon" 2>/dev/null
        retry_for 10 has_ended "$daemon" || kill -KILL "$daemon"
    done
    rm -rf "$scratch"
}

(($# > 0)) || fail "usage: with-slurm.sh COMMAND [ARGUMENT...]"
for program in munged mungekey slurmctld slurmd sbatch scancel sinfo squeue; do
    command -v "$program" >/dev/null || fail "$program is missing. Install it with:
    apt-get install --no-install-recommends slurmctld slurmd slurm-client munge"
done

# The daemons listen either on all addresses or on that of the host's name, so that must be loopback.
read -r address _ < <(getent ahostsv4 "$HOSTNAME") || address=
[[ $address == 127.* ]] ||
    fail "$HOSTNAME is not a loopback name: put '127.0.0.1 $HOSTNAME' first in /etc/hosts"

# Settings meant for a site's own cluster must not steer the clients of this one.
unset "${!SLURM_@}" "${!SBATCH_@}" "${!SCANCEL_@}" "${!SINFO_@}" "${!SQUEUE_@}"

# TMPDIR is not used, because a socket's path must be short, and munged wants it open to everyone.
scratch=$(mktemp -d /tmp/slurm.XXXXXX)
trap clean_up EXIT
chmod 755 "$scratch"
nodes=(node small1 small2 small3)
mkdir "$scratch/state" "${nodes[@]/#/$scratch/spool-}"

export SLURM_CONF=$scratch/slurm.conf
cat >"$SLURM_CONF" <<CONF
ClusterName=scratch
SlurmctldHost=localhost($address)
SlurmctldPort=$(free_port 20000)
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
# Slurm holds back a lost node's job until its credential has expired.
AuthInfo=socket=$scratch/munge.socket,cred_expire=20
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool-%n
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$SLURM_CONF.%n.pid
MailProg=/bin/true
MpiDefault=none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
DefMemPerCPU=1024
SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0
KillWait=10
SlurmdTimeout=30
# The nodes claim more than the machine may have, so that several tasks run at once.
SlurmdParameters=config_overrides
NodeName=node NodeHostname=localhost NodeAddr=$address Port=$(free_port 21000) CPUs=8 RealMemory=65536
NodeName=small1 NodeHostname=localhost NodeAddr=$address Port=$(free_port 22000) CPUs=1 RealMemory=4096
NodeName=small2 NodeHostname=localhost NodeAddr=$address Port=$(free_port 23000) CPUs=1 RealMemory=4096
NodeName=small3 NodeHostname=localhost NodeAddr=$address Port=$(free_port 24000) CPUs=1 RealMemory=4096
PartitionName=main Nodes=node Default=YES
PartitionName=brief Nodes=node MaxTime=1
PartitionName=trio Nodes=small[1-3]
PartitionName=shut Nodes=node State=DOWN
CONF

mungekey --create --keyfile="$scratch/munge.key"
start_daemon munged --foreground --socket="$scratch/munge.socket" --key-file="$scratch/munge.key" \
    --pid-file="$scratch/munged.pid" --seed-file="$scratch/munged.seed"
retry_for 10 test -S "$scratch/munge.socket" || fail_to_start munged
start_daemon slurmctld -D
for node in "${nodes[@]}"; do
    start_daemon slurmd -D -N "$node"
done
retry_for 60 nodes_are_idle || fail_to_start Slurm
ready=yes

"$@"
