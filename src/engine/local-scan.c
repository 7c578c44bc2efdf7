#include "engine/local-scan.h"

#include "collect/collect.h"
#include "collect/job.h"
#include "collect/nodes.h"
#include "collect/probe.h"
#include "config.h"
#include "diagnose/diagnosis.h"
#include "engine/trial.h"

enum {
    MAX_ROUNDS = 12,
    MAX_PROBES = 96
};

typedef struct {
    const ClinicScanOptions *options;
    GCancellable *cancellable;
    ClinicSnapshot *snapshot;
} Scan;

static void take_listing(ClinicSnapshot *snapshot, const ClinicProbe *probe)
{
    clinic_loader_free(snapshot->loader);
    snapshot->loader = clinic_loader_copy(probe->loader);
    clinic_outcome_free(snapshot->listing);
    snapshot->listing = clinic_outcome_copy(probe->listing);
    g_ptr_array_set_size(snapshot->platforms, 0);
    CLINIC_EACH(const ClinicPlatform, platform, probe->platforms)
        g_ptr_array_add(snapshot->platforms, clinic_platform_copy(platform));
    g_ptr_array_set_size(snapshot->devices, 0);
    CLINIC_EACH(const ClinicDevice, device, probe->devices)
        g_ptr_array_add(snapshot->devices, clinic_device_copy(device));
}

static void publish(const Scan *scan)
{
    if (!scan->options->progress)
        return;

    ClinicSnapshot *partial = clinic_snapshot_copy(scan->snapshot);

    partial->depth = CLINIC_DEPTH_PARTIAL;
    scan->options->progress(partial, scan->options->data);
}

static void on_probe_progress(const ClinicProbe *probe, gpointer data)
{
    const Scan *scan = data;

    take_listing(scan->snapshot, probe);
    publish(scan);
}

static void probe_together(Scan *scan)
{
    ClinicSnapshot *snapshot = scan->snapshot;
    const double timeout = scan->options->timeout;
    const ClinicProbeRequest request = {
        .scope = scan->options->list_only ? CLINIC_TEST_NONE : CLINIC_TEST_ALL,
        .timeout = timeout,
        .progress = scan->options->progress ? on_probe_progress : NULL,
        .data = scan,
    };
    ClinicOpening *opening = clinic_opening_start(snapshot->nodes, timeout, scan->cancellable);
    g_autoptr(ClinicProbe) probe = clinic_probe_run(&request, scan->cancellable);
    gboolean appeared = FALSE;

    take_listing(snapshot, probe);
    clinic_opening_finish(opening, snapshot);

    /* NVIDIA's driver creates its nodes on first use where it may, so their absence until now
     * was no fault. */
    CLINIC_EACH(ClinicNode, node, snapshot->nodes) {
        if (!node->exists) {
            clinic_node_inspect(node);
            appeared |= node->exists;
        }
    }
    if (appeared)
        clinic_opening_finish(clinic_opening_start(snapshot->nodes, timeout, scan->cancellable),
                              snapshot);
}

typedef struct {
    const ClinicChange *change;
    ClinicProbe *probe;
} Trial;

static void run_trial(gpointer item, gpointer data)
{
    Trial *trial = item;
    const Scan *scan = data;

    trial->probe = clinic_trial_run(scan->snapshot, trial->change, !scan->options->list_only,
                                    scan->options->timeout, scan->cancellable);
}

/* Returns whether the diagnosis had asked for any. */
static gboolean run_wanted_probes(Scan *scan)
{
    g_autoptr(ClinicDiagnosis) diagnosis = clinic_diagnose(scan->snapshot);
    g_autoptr(GPtrArray) trials = g_ptr_array_new_with_free_func(g_free);

    CLINIC_EACH(const ClinicChange, change, diagnosis->wanted)
        if (scan->snapshot->probes->len + trials->len < MAX_PROBES)
            g_ptr_array_add(trials, g_memdup2(&(Trial){change, NULL}, sizeof(Trial)));
    clinic_in_parallel(trials, run_trial, scan);
    CLINIC_EACH(const Trial, trial, trials)
        g_ptr_array_add(scan->snapshot->probes, trial->probe);
    return trials->len > 0;
}

/* Cleans every value, as a saved report's would be. */
static void clean(Scan *scan)
{
    g_autoptr(ClinicSnapshot) raw = scan->snapshot;

    scan->snapshot = clinic_snapshot_copy(raw);
}

ClinicSnapshot *clinic_local_scan(const ClinicScanOptions *options, GCancellable *cancellable,
                                  GError **error)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    Scan scan = {options, cancellable, clinic_snapshot_new()};

    scan.snapshot->version = g_strdup(CLINIC_VERSION);
    scan.snapshot->time = g_date_time_format(now, "%Y-%m-%dT%H:%M:%SZ");
    scan.snapshot->depth = options->list_only ? CLINIC_DEPTH_LISTED : CLINIC_DEPTH_TESTED;
    clinic_collect_system(scan.snapshot->system);
    clinic_collect_account(scan.snapshot->account);
    clinic_collect_gpus(scan.snapshot);
    clinic_collect_sleeping_gpus(scan.snapshot);
    publish(&scan);
    probe_together(&scan);
    if (scan.snapshot->listing->status == CLINIC_OUTCOME_NOT_STARTED) {
        g_set_error_literal(error, CLINIC_ERROR, CLINIC_ERROR_FAILED,
                            scan.snapshot->listing->detail);
        clinic_snapshot_free(scan.snapshot);
        return NULL;
    }
    clinic_collect_drivers(scan.snapshot);
    clean(&scan);
    publish(&scan);
    for (int round = 0; round < MAX_ROUNDS && !g_cancellable_is_cancelled(cancellable); round++)
        if (!run_wanted_probes(&scan))
            break;
    CLINIC_EACH(ClinicGpu, gpu, scan.snapshot->gpus)
        gpu->vanished = !g_file_test(gpu->sysfs_path, G_FILE_TEST_EXISTS);
    if (g_cancellable_is_cancelled(cancellable))
        scan.snapshot->depth = CLINIC_DEPTH_PARTIAL;
    return scan.snapshot;
}
