package live

import (
	"errors"
	"net/http"
	"strings"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

// guestConfig takes from a kubeconfig only an address and inline credentials. Whoever wrote the Secret must not
// make us run a program, or send one of our own files.
func guestConfig(kubeconfig []byte) (*rest.Config, error) {
	file, err := clientcmd.Load(kubeconfig)
	if err != nil {
		return nil, errors.New("is not valid") // the parser's error may quote a key
	}
	current := file.Contexts[file.CurrentContext]
	if current == nil || file.Clusters[current.Cluster] == nil || file.AuthInfos[current.AuthInfo] == nil {
		return nil, errors.New("has no current context")
	}
	cluster, user := file.Clusters[current.Cluster], file.AuthInfos[current.AuthInfo]
	switch {
	case user.Exec != nil:
		return nil, errors.New("is refused because it uses exec")
	case user.AuthProvider != nil:
		return nil, errors.New("is refused because it uses auth-provider")
	case cluster.CertificateAuthority != "" || user.ClientCertificate != "" || user.ClientKey != "" || user.TokenFile != "":
		return nil, errors.New("is refused because it names a file")
	case cluster.ProxyURL != "":
		return nil, errors.New("is refused because it uses proxy-url")
	case !strings.HasPrefix(cluster.Server, "https://"):
		return nil, errors.New("is refused because its server is not https")
	}
	return &rest.Config{
		Host: cluster.Server, BearerToken: user.Token, QPS: -1, WarningHandlerWithContext: rest.NoWarnings{},
		TLSClientConfig: rest.TLSClientConfig{
			Insecure: cluster.InsecureSkipTLSVerify, ServerName: cluster.TLSServerName, CAData: cluster.CertificateAuthorityData,
			CertData: user.ClientCertificateData, KeyData: user.ClientKeyData,
		},
	}, nil
}

// guestClient has a transport of its own, since client-go would keep one for each guest for ever.
func guestClient(config *rest.Config) (*http.Client, func(), error) {
	tlsConfig, err := rest.TLSConfigFor(config)
	if err != nil {
		return nil, nil, err
	}
	transport := &http.Transport{TLSClientConfig: tlsConfig, Proxy: http.ProxyFromEnvironment}
	wrapped, err := rest.HTTPWrappersForConfig(config, bounded{transport})
	return &http.Client{
		Transport: wrapped, CheckRedirect: func(*http.Request, []*http.Request) error { return errors.New("a redirect is not followed") },
	}, transport.CloseIdleConnections, err
}

type bounded struct{ http.RoundTripper }

func (b bounded) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := b.RoundTripper.RoundTrip(request)
	if err == nil {
		response.Body = http.MaxBytesReader(nil, response.Body, maxGuestResponse)
	}
	return response, err
}
