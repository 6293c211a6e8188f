package org.elmrt.offline.train;

import java.util.List;
import org.elmrt.offline.train.grown.BasisGrowth;
import org.elmrt.offline.train.grown.JointGrowth;
import org.elmrt.offline.train.grown.NodeGrowth;
import org.elmrt.offline.train.refine.BackPropagation;
import org.elmrt.offline.train.tuned.EvolutionaryElm;
import org.elmrt.offline.train.tuned.SwarmElm;

/** The methods of Pan's and Ye's papers. */
final class PaperMethods {
    static final List<Trainer> ALL = List.of(
            BatchElm.ELM,
            BatchElm.RELM,
            BatchElm.ELM_TV,
            OnlineElm.OS_ELM,
            OnlineElm.OS_ELM_TV,
            SwarmElm.PSO,
            SwarmElm.CPSO,
            SwarmElm.CPSO_COMPACT,
            EvolutionaryElm.E_ELM,
            EvolutionaryElm.E_ELM_TV,
            EvolutionaryElm.GSE_ELM_TV,
            NodeGrowth.I_ELM_TV,
            NodeGrowth.EI_ELM_TV,
            NodeGrowth.EM_ELM_TV,
            BasisGrowth.EM_OB,
            JointGrowth.EM_JOINT,
            BackPropagation.BP_TV);

    private PaperMethods() {}
}
