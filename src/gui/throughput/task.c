#include "gui/throughput/task.h"

#include "diagnose/select.h"
#include "engine/throughput.h"

static void report(ClinicTask *task, ClinicThroughputNews news)
{
    clinic_task_report(task, g_memdup2(&news, sizeof news));
}

static void on_progress(const char *text, double fraction, gpointer task)
{
    report(task, (ClinicThroughputNews){.progress = g_strdup(text), .fraction = fraction});
}

static void on_result(const ClinicThroughputResult *result, gpointer task)
{
    report(task, (ClinicThroughputNews){.result = clinic_throughput_result_copy(result)});
}

static void on_notice(const char *text, gpointer task)
{
    report(task, (ClinicThroughputNews){.notice = g_strdup(text)});
}

gpointer clinic_throughput_work(ClinicTask *task, gpointer input, GCancellable *cancellable,
                                GError **error)
{
    const ClinicThroughputOrder *order = input;
    const ClinicDiagnosis *diagnosis = clinic_task_get_diagnosis(task);
    const ClinicThroughputOptions options = {order->tests, 0,         on_progress,
                                             on_result,    on_notice, task};
    g_autoptr(GPtrArray) devices = clinic_select_required(diagnosis, order->device, FALSE, error);

    if (devices)
        clinic_throughput_run(diagnosis, devices, &options, cancellable);
    return NULL;
}

void clinic_throughput_order_free(gpointer order)
{
    g_free(((ClinicThroughputOrder *)order)->device);
    g_free(order);
}

void clinic_throughput_news_free(gpointer news)
{
    ClinicThroughputNews *self = news;

    g_free(self->progress);
    clinic_throughput_result_free(self->result);
    g_free(self->notice);
    g_free(self);
}
