//! Which players are linked by games.

#[derive(Clone, Debug)]
pub(crate) struct Groups {
    /// Each player's group. Groups are numbered in the order of their first members.
    pub of: Vec<usize>,
    /// Each player's place among the members of its group.
    pub place: Vec<usize>,
    pub members: Vec<Vec<usize>>,
}

impl Groups {
    pub fn new(players: usize, links: impl Iterator<Item = [usize; 2]>) -> Groups {
        // A forest in which each player points to an earlier member of its group, or to itself.
        let mut earlier: Vec<usize> = (0..players).collect();
        for players in links {
            let [one, other] = players.map(|player| root(&mut earlier, player));
            earlier[one.max(other)] = one.min(other);
        }
        let mut groups = Groups { of: Vec::new(), place: Vec::new(), members: Vec::new() };
        for (player, earlier) in earlier.into_iter().enumerate() {
            let group = groups.of.get(earlier).copied().unwrap_or_else(|| {
                groups.members.push(Vec::new());
                groups.members.len() - 1
            });
            groups.of.push(group);
            groups.place.push(groups.members[group].len());
            groups.members[group].push(player);
        }
        groups
    }

    /// Each group's mean of a value that every player has.
    pub fn means(&self, values: &[f64]) -> Vec<f64> {
        let mean = |members: &Vec<usize>| {
            members.iter().map(|&player| values[player]).sum::<f64>() / members.len() as f64
        };
        self.members.iter().map(mean).collect()
    }
}

fn root(earlier: &mut [usize], mut player: usize) -> usize {
    while earlier[player] != player {
        earlier[player] = earlier[earlier[player]];
        player = earlier[player];
    }
    player
}
