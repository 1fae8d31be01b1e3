.PHONY: bench test-race

bench: programs ## Measure the operator beside a baseline. For less: ARGS='-fleets=large -percent=20'.
	go build -o $(BIN)/ ./test/bench ./test/bench/baseline
	$(BIN)/bench -baseline=$(abspath $(BIN))/baseline $(ARGS)

test-race: programs ## Take the operator on a random walk under the race detector. SEED=n picks another.
	go build -race -o $(BIN)/machine-doctor-race .
	MACHINE_DOCTOR_BINARY=$(abspath $(BIN))/machine-doctor-race go test -count=1 ./test/faults \
		-run 'TestUpheavals//a_random_walk' -walk.steps=300 -walk.seed=$(or $(SEED),1)
