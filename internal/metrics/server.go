package metrics

import (
	"cmp"
	"crypto/tls"
	"fmt"
	"path/filepath"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/util/cert"
	"sigs.k8s.io/controller-runtime/pkg/metrics"
	"sigs.k8s.io/controller-runtime/pkg/metrics/filters"
	"sigs.k8s.io/controller-runtime/pkg/metrics/server"
)

// Register adds a collector to what a manager serves.
func Register(c *Collector) error { return metrics.Registry.Register(c) }

// Server says how metrics are served.
type Server struct {
	// Address is 0 for no server.
	Address string
	// Secure asks for TLS, and has the API server authenticate and authorise each reader.
	Secure bool
	// CertDir may hold tls.crt and tls.key, now or later.
	CertDir string
}

// Options configure a manager's metrics server.
func (s Server) Options() (server.Options, error) {
	options := server.Options{BindAddress: s.Address, SecureServing: s.Secure}
	if !s.Secure || s.Address == "0" {
		return options, nil
	}
	fallback, err := selfSigned()
	if err != nil {
		return options, fmt.Errorf("making a certificate for the metrics: %w", err)
	}
	options.FilterProvider = filters.WithAuthenticationAndAuthorization
	options.TLSOpts = []func(*tls.Config){func(config *tls.Config) {
		config.NextProtos = []string{"http/1.1"} // a scrape needs no streams, and a stranger could reset them without end
		config.GetCertificate = func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return cmp.Or(s.issued(), &fallback), nil }
	}}
	return options, nil
}

// issued reads the certificate for each connection, or returns nil. controller-runtime looks for it only once, and
// OpenShift may issue it after the Pod has started.
func (s Server) issued() *tls.Certificate {
	if s.CertDir == "" {
		return nil
	}
	pair, err := tls.LoadX509KeyPair(filepath.Join(s.CertDir, corev1.TLSCertKey), filepath.Join(s.CertDir, corev1.TLSPrivateKeyKey))
	if err != nil {
		return nil
	}
	return &pair
}

func selfSigned() (tls.Certificate, error) {
	certificate, key, err := cert.GenerateSelfSignedCertKey("localhost", nil, nil)
	if err != nil {
		return tls.Certificate{}, err
	}
	return tls.X509KeyPair(certificate, key)
}
