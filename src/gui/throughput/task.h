/* Runs the throughput engine for the page, on a task's thread. */
#pragma once

#include "gui/task.h"

typedef struct {
    char *device; /* An id, or NULL for all */
    guint tests;  /* As in ClinicThroughputOptions */
} ClinicThroughputOrder;

/* Exactly one of the three pointers is set. */
typedef struct {
    char *progress;
    double fraction;
    ClinicThroughputResult *result;
    char *notice;
} ClinicThroughputNews;

/* The `work`, `free_input` and `free_item` of a task that takes an order and reports news. */
gpointer clinic_throughput_work(ClinicTask *task, gpointer input, GCancellable *cancellable,
                                GError **error);
void clinic_throughput_order_free(gpointer order);
void clinic_throughput_news_free(gpointer news);
