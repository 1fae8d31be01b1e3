package machineapi

import (
	"io"
	"log"
	"testing"
)

func TestMain(m *testing.M) {
	log.SetOutput(io.Discard) // The simulator logs each refused handshake and each VM that is gone.
	m.Run()
}
