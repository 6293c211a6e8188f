package org.elmrt.offline.train;

import java.util.List;

/** The methods of Pan's and Ye's papers. */
final class PaperMethods {
    static final List<Trainer> ALL =
            List.of(BatchElm.ELM, BatchElm.RELM, BatchElm.ELM_TV, OnlineElm.OS_ELM, OnlineElm.OS_ELM_TV);

    private PaperMethods() {}
}
