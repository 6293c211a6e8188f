package org.elmrt.offline.train.auto;

import org.elmrt.offline.train.refine.Course;
import org.elmrt.offline.train.refine.Net;
import org.elmrt.offline.train.refine.Penalty;

/** A net, with the penalty and the weighted samples that it was fitted under. */
record Fit(Net net, Penalty penalty, Course course) {}
