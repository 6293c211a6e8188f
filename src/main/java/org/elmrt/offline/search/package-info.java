/**
 * Population searches that minimise a function within a box. They know nothing of networks, use all cores, and give the
 * same answer for a seed whatever the number of threads.
 */
@NullMarked
package org.elmrt.offline.search;

import org.jspecify.annotations.NullMarked;
