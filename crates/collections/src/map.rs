//! A hash map whose entries lie with the owners of their keys.

use crate::codec::{Codec, Serde};
use crate::mailbox::Runner;
use foldhash::quality::FixedState;
use isomem::{Result, Sum, Team};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::{HashMap, hash_map};
use std::hash::{BuildHasher, Hash};

/// A hash map across the members of a team. A key's hash picks its owner, whose part grows as needed.
///
/// A call that reaches other members is collective: each passes its own keys, or none. It fails as a [`Mailbox`](crate::Mailbox) does.
///
/// ```
/// # use isomem_collections::Map;
/// # isomem::threads(3, |world| {
/// let mut visitors = Map::<char, Vec<usize>>::new(&world)?;
/// visitors.update([('a', world.pe())], |list, pe| list.push(pe))?;
/// assert_eq!(visitors.len()?, 1);
/// assert!(visitors.local().values().all(|list| list.len() == 3));
/// # Ok(()) }).unwrap();
/// ```
pub struct Map<K, V> {
    runner: Runner,
    local: HashMap<K, V, foldhash::fast::RandomState>,
}

fn owner_of(key: &(impl Hash + ?Sized), size: usize) -> usize {
    ((u128::from(FixedState::default().hash_one(key)) * size as u128) >> 64) as usize
}

impl<K: Hash + Eq + Serialize + DeserializeOwned, V> Map<K, V> {
    /// An empty map. It is collective, and fails if the members' types differ.
    #[track_caller]
    pub fn new(team: &Team) -> Result<Self> {
        Ok(Self { runner: Runner::new::<Self>(team)?, local: HashMap::default() })
    }

    /// The member that has `key`, or would have it.
    pub fn owner(&self, key: &K) -> usize {
        owner_of(key, self.runner.team.size())
    }

    /// This member's entries.
    pub fn local(&self) -> &HashMap<K, V, impl BuildHasher + use<K, V>> {
        &self.local
    }

    /// This member's entries, with values that can be changed.
    pub fn iter_local_mut(&mut self) -> hash_map::IterMut<'_, K, V> {
        self.local.iter_mut()
    }

    /// The number of entries on all members. It is collective.
    #[track_caller]
    pub fn len(&self) -> Result<usize> {
        self.runner.team.allreduce(self.local.len(), Sum)
    }

    /// Whether no member has an entry. It is collective.
    #[track_caller]
    pub fn is_empty(&self) -> Result<bool> {
        self.len().map(|len| len == 0)
    }

    /// Calls `apply` at each key's owner with the key's entry and the argument. It is collective.
    #[track_caller]
    pub fn with_entries<A: Serialize + DeserializeOwned>(
        &mut self,
        arguments: impl IntoIterator<Item = (K, A)>,
        mut apply: impl FnMut(hash_map::Entry<'_, K, V>, A),
    ) -> Result<()> {
        let size = self.runner.team.size();
        self.runner.run::<(K, A), Serde, _>(
            |out| {
                arguments.into_iter().try_for_each(|pair| out.send(owner_of(&pair.0, size), pair))
            },
            |_, _, (key, argument)| {
                apply(self.local.entry(key), argument);
                Ok(())
            },
        )
    }

    /// Calls `apply` at each key's owner with the key's value, which starts as the default, and the argument. It is collective.
    #[track_caller]
    pub fn update<A: Serialize + DeserializeOwned>(
        &mut self,
        arguments: impl IntoIterator<Item = (K, A)>,
        mut apply: impl FnMut(&mut V, A),
    ) -> Result<()>
    where
        V: Default,
    {
        self.with_entries(arguments, |entry, argument| apply(entry.or_default(), argument))
    }
}

impl<K: Hash + Eq + Serialize + DeserializeOwned, V: Serialize + DeserializeOwned> Map<K, V> {
    /// Inserts `entries`. It is collective. Of a member's values for one key the last stays, and of several members' any.
    #[track_caller]
    pub fn insert(&mut self, entries: impl IntoIterator<Item = (K, V)>) -> Result<()> {
        self.with_entries(entries, |entry, value| _ = entry.insert_entry(value))
    }

    /// The values of `keys`, in their order. It is collective.
    #[track_caller]
    pub fn get(&mut self, keys: impl IntoIterator<Item = K>) -> Result<Vec<Option<V>>> {
        let requests = self.addressed(keys);
        self.runner
            .ask::<K, _, Serde>(requests, |_, key, out| Serde::write(&self.local.get(&key), out))
    }

    /// Removes `keys`, and gives their values. It is collective. Of several members that name a key, one gets its value.
    #[track_caller]
    pub fn remove(&mut self, keys: impl IntoIterator<Item = K>) -> Result<Vec<Option<V>>> {
        let requests = self.addressed(keys);
        self.runner
            .ask::<K, Removed<V>, Serde>(requests, |_, key, out| {
                Serde::encode(&Removed(self.local.remove(&key)), out)
            })
            .map(|values| values.into_iter().map(|Removed(value)| value).collect())
    }

    fn addressed<I: IntoIterator<Item = K>>(
        &self,
        keys: I,
    ) -> impl Iterator<Item = (usize, K)> + use<I, K, V> {
        let size = self.runner.team.size();
        keys.into_iter().map(move |key| (owner_of(&key, size), key))
    }
}

/// A type of its own, so that a `remove` that meets a `get` is a mismatch.
#[derive(Serialize, serde::Deserialize)]
struct Removed<V>(Option<V>);
