// Command aws runs the AWSMachine reconciler and webhooks of Cluster API's AWS provider, against an EC2 mock.
//
// Upstream's own program serves its webhooks on every interface and has no flag to change that. This one serves
// them on loopback.
package main

import (
	"context"
	"errors"
	"flag"
	"os"
	"time"

	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	clientgorecord "k8s.io/client-go/tools/record"
	"k8s.io/klog/v2"
	infrav1 "sigs.k8s.io/cluster-api-provider-aws/v2/api/v1beta2"
	"sigs.k8s.io/cluster-api-provider-aws/v2/controllers"
	"sigs.k8s.io/cluster-api-provider-aws/v2/pkg/cloud/endpoints"
	"sigs.k8s.io/cluster-api-provider-aws/v2/pkg/record"
	"sigs.k8s.io/cluster-api-provider-aws/v2/webhooks"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/webhook"
)

var (
	// A dependency of the provider claims the names of klog's flags in the global set.
	flags = flag.NewFlagSet("aws", flag.ExitOnError)

	webhookPort    = flags.Int("webhook-port", 0, "the loopback port of the webhooks")
	webhookCertDir = flags.String("webhook-cert-dir", "", "the directory of tls.crt and tls.key")
)

func main() {
	klog.InitFlags(flags)
	_ = flags.Parse(os.Args[1:]) // It exits on an error.
	ctrl.SetLogger(klog.Background())
	if err := run(ctrl.SetupSignalHandler()); err != nil {
		klog.Exit(err)
	}
}

// run starts no AWSCluster reconciler: the rig's AWSClusters are externally managed.
func run(ctx context.Context) error {
	// The provider resolves endpoints itself for some calls and leaves others to the SDK. Both must lead to the mock.
	mock, region := os.Getenv("AWS_ENDPOINT_URL"), os.Getenv("AWS_REGION")
	if mock == "" || region == "" {
		return errors.New("AWS_ENDPOINT_URL and AWS_REGION must be set")
	}
	if err := endpoints.ParseFlag(region + ":ec2=" + mock + ",sts=" + mock + ",elasticloadbalancing=" + mock); err != nil {
		return err
	}

	scheme := runtime.NewScheme()
	if err := errors.Join(clientgoscheme.AddToScheme(scheme), clusterv1.AddToScheme(scheme), infrav1.AddToScheme(scheme)); err != nil {
		return err
	}
	// More than upstream's ten, because half of the scenarios keep a worker busy with retries.
	workers := controller.Options{MaxConcurrentReconciles: 30}
	options := ctrl.Options{
		Scheme:        scheme,
		Metrics:       metricsserver.Options{BindAddress: "0"},
		WebhookServer: webhook.NewServer(webhook.Options{Host: "127.0.0.1", Port: *webhookPort, CertDir: *webhookCertDir}),
	}
	options.Cache.SyncPeriod = new(10 * time.Minute)
	//nolint:staticcheck // The provider allows this burst of Events, and still writes them through the core API.
	options.EventBroadcaster = clientgorecord.NewBroadcasterWithCorrelatorOptions(clientgorecord.CorrelatorOptions{BurstSize: 100})
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), options)
	if err != nil {
		return err
	}
	recorder := mgr.GetEventRecorderFor //nolint:staticcheck // See above.
	record.InitFromRecorder(recorder("aws-controller"))
	if err := errors.Join(
		(&controllers.AWSMachineReconciler{
			Client:   mgr.GetClient(),
			Log:      ctrl.Log.WithName("controllers").WithName("AWSMachine"),
			Recorder: recorder("awsmachine-controller"),
		}).SetupWithManager(ctx, mgr, workers),

		(&webhooks.AWSMachine{}).SetupWebhookWithManager(mgr),
		(&webhooks.AWSMachineTemplate{}).SetupWebhookWithManager(mgr),
	); err != nil {
		return err
	}
	return mgr.Start(ctx)
}
