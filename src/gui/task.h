/* Runs a blocking engine call on a thread, and brings its progress and result to the main one. */
#pragma once

#include "diagnose/diagnosis.h"

#include <gio/gio.h>

typedef struct ClinicTask ClinicTask;

/* Every member but `work` may be NULL. The callbacks borrow what they are given. */
typedef struct {
    /* On the thread, so it may touch no widget and no session. */
    gpointer (*work)(ClinicTask *task, gpointer input, GCancellable *cancellable, GError **error);
    /* On the main thread, in order, while the owner lives. `done` also follows a cancellation. */
    void (*progress)(gpointer owner, gpointer item);
    void (*done)(gpointer owner, gpointer result, const GError *error);
    GDestroyNotify free_input;
    GDestroyNotify free_item;
    GDestroyNotify free_result;
    /* It computes on a device, so an automatic rescan waits for it. */
    gboolean loads_device;
} ClinicTaskType;

/* Pages call clinic_session_run() instead. `type` must be static. `owner` is a GObject whose
 * disposal cancels the task. Takes `input` and `snapshot`, which may be NULL. */
void clinic_task_start(const ClinicTaskType *type, gpointer owner, gpointer input,
                       ClinicSnapshot *snapshot, GCancellable *cancellable);

/* For `work`: hands an item over to `progress`. Any thread may call it. */
void clinic_task_report(ClinicTask *task, gpointer item);
/* For `work`: the task's own copy of what the session showed when it began, or NULL. */
const ClinicDiagnosis *clinic_task_get_diagnosis(ClinicTask *task);

gboolean clinic_tasks_load_device(void);
/* Cancels every task and waits for them, so that the engine removes its workers and files. */
void clinic_tasks_finish(void);
