# DelayQ's settings. Copy this file, take the # from the lines that you change, and run
#
#     bin/delayq serve --config delayq.yaml
#
# Each value shown is the default; a key with no value is unset. A flag (--max-per-host) beats a
# variable (DELAYQ_MAX_PER_HOST), and a variable beats this file. Durations are written like 500ms,
# 90s or 1h30m. Once this file holds a secret, let only the server's user read it.

# ---- The store

# Where jobs live. A relative path starts from the working directory. Other stores:
#     postgres://app@db/orders    mysql://app@db/orders    redis://cache:6379
#     jdbc:oracle:thin:@db:1521/orders
#store: sqlite:delayq.db

# These override the user and the password in the URL, and need no percent-encoding.
# Put quotes around a password that has punctuation.
#store-user:
#store-password:

# The prefix of tables and keys, so that installations can share a database.
#namespace: delayq

# Create or upgrade the schema at start. With false it is only checked: see delayq migrate --help.
#migrate: true

# The URL of a Redis that carries wake-ups between nodes, for a SQL store.
#signals:

# For a store in Redis: its delay buckets (fixed at first use), the replicas that must confirm an
# enqueue, and whether to start on a Redis that may evict jobs.
#redis-buckets: 10
#redis-replicas: 0
#redis-allow-eviction: false

# Encrypts what jobs carry. Make a key with: openssl rand -base64 32. The first encrypts.
#encryption-key:

# ---- The API and the dashboard

# Where to listen. Any address but loopback needs a token.
#host: 127.0.0.1
#port: 16996

# Bearer tokens, as [ROLE:SECRET, ...]. The roles are admin, producer, worker and viewer.
# Make a secret with: openssl rand -hex 24
#token:

# Serve other machines with no token. Whoever reaches the server can then have it call any URL.
#insecure: false

# The PEM files of a certificate chain and its private key, to serve HTTPS.
#tls-cert:
#tls-key:

# The classic /delay-q/add: on, off, or open to callers that have no token.
#classic: on

# Refuse a request whose values would otherwise be accepted with a warning.
#strict: false

# ---- Deliveries

# With false this node serves the API and runs no job.
#deliver: true

# Requests in flight from this node: in all, and to one host and port.
#max-deliveries: 1000
#max-per-host: 100

# Signs deliveries: whsec_ and a key in Base64. List several to rotate.
#signing-secret:

# Call only these, and never these: names, *.NAME, addresses, CIDR ranges, or public.
# For example ["*.example.com", 10.0.0.0/8]
#allow-target:
#deny-target:

# A PEM file of certificates that deliveries trust, besides the JVM's.
#trust-cert:

# An HTTP proxy for deliveries, as http://user:password@host:3128, and the targets that are called
# without it. For example [localhost, "*.corp.example", 10.0.0.0/8]
#proxy:
#no-proxy:

# ---- The node

# How long the jobs of a crashed node wait before they run elsewhere.
#lease: 30s

# The longest time between looks at the store.
#poll-interval: 1s

# How long a stop waits for running jobs.
#shutdown-grace: 25s

# How the log on standard error is written: text or json.
#log-format: text

# For tests: lets POST /v1/clock skip time. It needs the store "memory:".
#test-clock: false
