/** What Java programs embed: load, predict, learn, control and save. */
@NullMarked
package org.elmrt.api;

import org.jspecify.annotations.NullMarked;
