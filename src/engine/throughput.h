/* Measures devices one after another, each in a worker, and keeps the history. */
#pragma once

#include "diagnose/diagnosis.h"

#include <gio/gio.h>

/* The callbacks run on the calling thread, and borrow what they are given. */
typedef struct {
    guint tests;    /* A bit for each ClinicThroughputId; 0 for all */
    double timeout; /* Seconds for one driver call; 0 for the default */
    /* What is happening now, and how much of the whole is done, from 0 to 1. */
    void (*on_progress)(const char *text, double fraction, gpointer data);
    void (*on_result)(const ClinicThroughputResult *result, gpointer data);
    /* A sentence that the user should see: a wait for the card, or trouble with the history. */
    void (*on_notice)(const char *text, gpointer data);
    gpointer data;
} ClinicThroughputOptions;

/* Gives a result for every test on each of `devices` (ClinicDeviceStatus), unless it is cancelled.
 * Waits while any process measures the same card. */
void clinic_throughput_run(const ClinicDiagnosis *diagnosis, const GPtrArray *devices,
                           const ClinicThroughputOptions *options, GCancellable *cancellable);
