/** What a trained network is: channels and their scaling, lags, hidden layer, time bases and readout. */
@NullMarked
package org.elmrt.model;

import org.jspecify.annotations.NullMarked;
