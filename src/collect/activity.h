/* Tells a process that is slow from one that is stuck. */
#pragma once

#include <glib.h>

typedef struct {
    guint64 page_faults;
    guint64 cpu_ticks;
} ClinicActivity;

/* The sums over a process group. */
ClinicActivity clinic_activity_of_group(GPid group);
/* Where the process's main thread waits in the kernel, or NULL. */
char *clinic_activity_describe_wait(GPid pid);
