worker: navvu run
