import type { Pack } from './pack.ts';

const docker = 'docker|podman|nerdctl';
const kubectl = 'kubectl|oc';

export const containers: Pack = {
  irreversible: [
    {
      name: 'packs.volumes',
      forms: [
        `${docker} volume rm|remove|prune`,
        `${docker} system prune --volumes|-a|--all`,
        `${docker} rm -v|--volumes`,
        `${docker} container|compose rm|down -v|--volumes`,
        'docker-compose|podman-compose|sail rm|down -v|--volumes',
        'podman system reset',
      ],
    },
    {
      name: 'packs.clusterResources',
      forms: [
        `${kubectl} delete --all|-A|--all-namespaces`,
        `${kubectl} replace --force`,
        `${kubectl} apply --prune`,
        'helm uninstall|delete|del|un',
        'helmfile destroy|delete',
        'skaffold delete',
        'tilt down',
        'argocd app|appset|proj delete',
        'flux uninstall|delete',
        'istioctl|cilium|velero|kamel|everestctl uninstall',
        'velero ... delete',
        'docker stack|service|secret rm|remove|down',
        'nomad ... stop -purge',
      ],
    },
    // Its controller brings a pod back, so deleting one is how it is restarted. A job holds no data.
    {
      name: 'packs.clusterResources',
      forms: [`${kubectl} delete`],
      unless: ['delete po|pod|pods|pod/*|job|jobs|job/*'],
    },
    {
      name: 'packs.cluster',
      forms: [
        'kind|minikube|eksctl|kops|colima|limactl|multipass|lxc|incus delete',
        'k3d cluster delete',
        'kubeadm|talosctl|microk8s reset',
        'docker swarm leave -f|--force',
        'podman machine rm|reset',
        'vagrant destroy',
        'virsh undefine|vol-delete',
        'VBoxManage unregistervm --delete',
        'wsl --unregister',
      ],
    },
  ],
};
